// saxen has no types of its own. These are the parts that Fray uses.
declare module 'saxen' {
  type Decode = (text: string) => string;

  export class Parser {
    on(
      event: 'openTag',
      hook: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): this;
    on(event: 'text', hook: (text: string, decode: Decode) => void): this;
    on(event: 'closeTag' | 'cdata' | 'attention', hook: (text: string) => void): this;
    on(event: 'error' | 'warn', hook: (error: Error) => void): this;
    write(chunk: string): this;
    end(): void;
  }
}
