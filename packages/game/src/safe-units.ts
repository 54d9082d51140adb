import { fieldsOf, lineage, type Class, type Field, type Given, type Template } from '@fray/checker';

/** Whether a unit is only numbers that nothing checks or changes as it enters, so that it need not be tried. */
export function safeUnitTest(): (template: Template) => boolean {
  const tests = new Map<Class, (template: Template) => boolean>();
  return (template) => {
    const test = tests.get(template.class) ?? testFor(template.class);
    tests.set(template.class, test);
    return !template.parent && !template.job && !template.wears && test(template);
  };
}

function testFor(owner: Class): (template: Template) => boolean {
  const [classes, fields] = [lineage(owner), fieldsOf(owner)];
  const isPlain =
    classes.every(
      (each) => each.requirements.length + each.modifiers.length === 0 && givesConstants(each.given),
    ) && fields.every(({ atLeast, pool }) => !atLeast && !pool?.starts && !pool?.max.atLeast);
  const life = fields.find(({ pool }) => pool?.life)?.pool?.max;
  const usual = life && classes.findLast(({ given }) => given.has(life))?.given.get(life);
  return ({ given }) => {
    const value = life && (given.get(life) ?? usual)?.value;
    const isAlive =
      !life || (value?.kind === 'constant' && value.value.kind === 'number' && value.value.value >= 1);
    return isPlain && isAlive && givesConstants(given);
  };
}

/** A formula is not worked out until it is read. */
function givesConstants(given: Map<Field, Given>): boolean {
  for (const [{ role }, { value, byKey }] of given)
    if (role !== 'formula' && (byKey || value?.kind !== 'constant')) return false;
  return true;
}
