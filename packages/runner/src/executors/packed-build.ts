import type { Build, BuildData, Code } from '@fray/abi';

/** A build on its way to a thread or a machine, neither of which has the compiler. */
export interface PackedBuild {
  data: BuildData;
  wide: Code | undefined;
}

/** The battles need the wide code, and it was not sent. */
export class WideMissing extends Error {}

export function packBuild(build: Build, withWide: boolean): PackedBuild {
  const { widen, optimiser, ...data } = build;
  return { data, wide: withWide ? widen() : undefined };
}

export function unpackBuild({ data, wide }: PackedBuild): Build {
  const widen = (): Code => {
    if (!wide) throw new WideMissing();
    return wide;
  };
  return { ...data, widen };
}
