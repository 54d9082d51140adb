import { signal } from '@preact/signals';
import type { Answer, Question } from '../../worker/jobs/questions.ts';
import { lanes } from './lane.ts';
import type { Basis } from './runs.ts';
import type { Session } from './session.ts';
import { Task } from './task.ts';

/** The questions that have been asked of the scenario. They go on while other tabs are open. */
export class Questions {
  private readonly tasks = new Map<Question, Task<Answer & Basis>>();
  readonly progress = signal<{ question: Question; text: string } | undefined>(undefined);

  constructor(private readonly session: Session) {
    // Learning is stopped as by its button, and keeps what it has.
    session.follow(
      () => {},
      () => this.tasks.forEach((task) => task.clear()),
    );
  }

  taskOf(question: Question): Task<Answer & Basis> {
    const task = this.tasks.get(question) ?? new Task();
    this.tasks.set(question, task);
    return task;
  }

  ask(question: Question, shownUnder = question): void {
    const { session } = this;
    session.catchUp();
    const [snapshot, subject] = [session.snapshot.peek(), session.subject.peek()];
    if (!subject) return;
    void this.taskOf(shownUnder).run(async (signal) => {
      const onNews = (text: string): void => void (this.progress.value = { question: shownUnder, text });
      const answer = await lanes.questions
        .call(snapshot, 'ask', [subject, question], { signal, onNews, mayAnswerLate: true })
        .finally(() => (this.progress.value = undefined));
      const wasCurrent = snapshot.files === session.workspace.files.peek();
      for (const [path, text] of answer.written)
        session.workspace.write(path, new TextEncoder().encode(text), snapshot.files);
      if (wasCurrent) session.catchUp();
      return { ...answer, subject, snapshot: wasCurrent ? session.snapshot.peek() : snapshot };
    });
  }
}
