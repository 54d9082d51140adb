import type { VNode } from 'preact';
import type { Question } from '../../worker/jobs/questions.ts';
import { download } from '../parts/download.ts';
import { Problems } from '../parts/problems.tsx';
import { Rendered } from '../parts/rendered.tsx';
import type { Studio } from '../state/studio.ts';
import { NoScenario } from './results.tsx';

interface Asking {
  question: Question;
  title: string;
  about: string;
  action: string;
}

const ASKINGS: Asking[] = [
  {
    question: 'test',
    title: 'Does the balance hold?',
    about: 'Every test, expectation and saved baseline of this file.',
    action: 'Test',
  },
  {
    question: 'weights',
    title: 'What is each stat worth?',
    about: 'What one more point of each does to the win rate.',
    action: 'Weigh',
  },
  {
    question: 'bans',
    title: 'Which option is broken?',
    about: 'Bans each card, action or item in turn, and measures what is lost.',
    action: 'Ban each',
  },
  {
    question: 'tune',
    title: 'Which numbers meet the aim?',
    about: 'Searches the scenario’s tune lines for values that meet its aim.',
    action: 'Tune',
  },
  {
    question: 'meta',
    title: 'What is worth playing?',
    about: 'The mix of a league’s entrants that nothing beats, and their counters.',
    action: 'Find the mix',
  },
  {
    question: 'solve',
    title: 'What are the exact odds?',
    about: 'Without sampling, for a game that has few states.',
    action: 'Solve',
  },
  {
    question: 'learn',
    title: 'How would a good player do?',
    about: 'Trains the side that is using learned. It can take a few minutes.',
    action: 'Learn',
  },
];

function Card({
  studio,
  asking: { question, title, about, action },
}: {
  studio: Studio;
  asking: Asking;
}): VNode {
  const { session, questions, runs, knobs } = studio;
  const task = questions.taskOf(question);
  const [answer, isGoing, progress] = [task.value.value, task.isGoing.value, questions.progress.value];
  const isCurrent = answer !== undefined && runs.isCurrent(answer);
  const { csv, proposal } = answer ?? {};
  const tryValues = (values: Map<string, number>): void =>
    void knobs.turnAll(values).then(() => (session.tab.value = 'knobs'));
  return (
    <div class="card question" role="group" aria-label={title}>
      <div class="row spread">
        <div>
          <h3>{title}</h3>
          <p class="faint">{about}</p>
        </div>
        <button type="button" onClick={() => (isGoing ? task.stop() : questions.ask(question))}>
          {isGoing ? 'Stop' : action}
        </button>
      </div>
      {isGoing && (
        <div class="run-state">
          <progress aria-label={title} />
          <span>
            {progress?.question === question
              ? progress.text
              : progress
                ? 'Waiting for another question'
                : 'Starting…'}
          </span>
        </div>
      )}
      <Problems problems={isGoing ? [] : task.problems.value} session={session} />
      {answer && (
        <>
          <Rendered class={isCurrent && !isGoing ? 'answer' : 'answer stale'} html={answer.html} />
          <div class="row">
            {!isCurrent && <span class="faint">This is from before the last change.</span>}
            {isCurrent && answer.subject.turns.size > 0 && <span class="faint">With the knobs turned.</span>}
            {csv !== undefined && (
              <button type="button" class="small" onClick={() => download(`${question}.csv`, csv)}>
                {question}.csv
              </button>
            )}
            {proposal && proposal.size > 0 && (
              <button type="button" class="small primary" onClick={() => tryValues(proposal)}>
                Turn the knobs to this
              </button>
            )}
            {question === 'test' && (
              <button
                type="button"
                class="small"
                disabled={isGoing}
                onClick={() => questions.ask('accept', 'test')}
              >
                Save the outcomes as the baseline
              </button>
            )}
          </div>
        </>
      )}
    </div>
  );
}

export function QuestionsScreen({ studio }: { studio: Studio }): VNode {
  const { session } = studio;
  if (!session.subject.value) return <NoScenario studio={studio} />;
  return (
    <>
      <div class="heading-row">
        <h2>{session.scenario.value}</h2>
      </div>
      <div class="questions">
        {ASKINGS.map((asking) => (
          <Card key={asking.question} studio={studio} asking={asking} />
        ))}
      </div>
    </>
  );
}
