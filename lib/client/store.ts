/** A value that can be watched, in the shape that React's `useSyncExternalStore` and other frameworks take. */
export abstract class Store<State> {
  readonly #listeners = new Set<() => void>();
  #state: State;
  #active?: AbortController;

  constructor(state: State) {
    this.#state = state;
  }

  readonly get = (): State => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    if (!this.#active) {
      this.#active = new AbortController();
      this.activate(this.#active.signal);
    }
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size > 0) return;
      this.#active?.abort();
      this.#active = undefined;
    };
  };

  /** Runs when the first listener comes. The signal fires when the last one has gone. */
  protected abstract activate(signal: AbortSignal): void;

  protected set(changes: Partial<State>): void {
    if ((Object.keys(changes) as (keyof State)[]).every((key) => changes[key] === this.#state[key])) return;
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
