// The parts of JupyterLab and ipywidgets that keeper.js uses, and what the kernel sends it.

export interface Output {
  output_type: string;
  data?: Record<string, unknown>;
  metadata?: object;
}

export interface Slot {
  saved: Output;
  /** The model of the control that it shows. */
  view?: string;
  hidden?: boolean;
}

export interface News {
  run: string;
  cell: string;
  /** Sent once to each page: the cell's code, and its outputs before the first slot. */
  start?: { source: string; head: Output[] };
  slots: Slot[];
  metadata: { key: string; value: { version: number; controls: object[] } };
  over: boolean;
  retired: boolean;
}

interface Signal<Args> {
  connect(listener: (sender: unknown, args: Args) => void): void;
  disconnect(listener: (sender: unknown, args: Args) => void): void;
}

export interface Cell {
  id: string;
  type: string;
  trusted: boolean;
  executionState: string;
  stateChanged: Signal<{ name: string }>;
  outputs: {
    length: number;
    get(index: number): { data: Record<string, unknown>; toJSON(): Output };
    set(index: number, output: Output): void;
    add(output: Output): void;
    clear(): void;
    fromJSON(outputs: Output[]): void;
    toJSON(): Output[];
  };
  sharedModel: {
    getSource(): string;
    updateOutputs(start: number, end: number, outputs: Output[], origin: string): void;
    appendStreamOutput?: unknown;
  };
  getMetadata(key: string): { version?: number } | undefined;
  setMetadata(key: string, value: object): void;
  deleteMetadata(key: string): void;
}

export interface Context {
  isDisposed: boolean;
  disposed: Signal<void>;
  model: { cells: Iterable<Cell> & { changed: Signal<unknown> } };
  sessionContext: {
    kernelChanged: Signal<unknown>;
    statusChanged: Signal<string>;
    connectionStatusChanged: Signal<string>;
  };
}

export interface Model {
  on(event: string, listener: (news: News) => void): void;
  send(content: object): void;
  widget_manager: { context?: Context; get_model(id: string): Promise<Model> };
}
