const open = "<think>";
const close = "</think>";
/** White space is held back only this long in the hope of a tag. */
const maxLead = 64;

type Emit = (type: "text.delta" | "reasoning.delta", text: string) => void;

/** Sorts inline `<think>` reasoning from the answer. Only a tag that opens the answer counts, so code is left alone. */
export class ThinkSplitter {
  private place: "start" | "inside" | "after" | "answer" = "start";
  private held = "";

  constructor(private readonly emit: Emit) {}

  push(delta: string): void {
    const text = this.held + delta;
    this.held = "";
    if (this.place === "answer") this.emit("text.delta", text);
    else if (this.place === "start") this.start(text);
    else if (this.place === "inside") this.inside(text);
    else this.after(text);
  }

  /** Half a tag at the end of the stream was ordinary text after all. */
  flush(): void {
    this.emit(this.place === "inside" ? "reasoning.delta" : "text.delta", this.held);
    this.held = "";
  }

  private start(text: string): void {
    const rest = text.trimStart();
    const near = text.length - rest.length <= maxLead;
    if (near && rest.startsWith(open)) {
      this.place = "inside";
      this.inside(rest.slice(open.length));
    } else if (near && open.startsWith(rest)) {
      this.held = text;
    } else {
      this.place = "answer";
      this.emit("text.delta", text);
    }
  }

  private inside(text: string): void {
    const end = text.indexOf(close);
    if (end >= 0) {
      this.emit("reasoning.delta", text.slice(0, end));
      this.place = "after";
      this.after(text.slice(end + close.length));
      return;
    }
    const last = text.lastIndexOf("<");
    if (last >= 0 && close.startsWith(text.slice(last))) this.held = text.slice(last);
    this.emit("reasoning.delta", text.slice(0, text.length - this.held.length));
  }

  private after(text: string): void {
    const answer = text.trimStart();
    if (answer !== "") this.place = "answer";
    this.emit("text.delta", answer);
  }
}
