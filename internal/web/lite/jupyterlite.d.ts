// As much of JupyterLite as the extension uses.

export interface File {
  name: string;
  path: string;
  type: string;
  format: string;
  content: any;
  size: number;
  last_modified: string;
}

export interface Contents {
  get(path: string, options: { content: boolean; type?: string; format?: string }): Promise<File>;
  save(path: string, file: Partial<File>): Promise<File>;
  delete(path: string): Promise<void>;
  fileChanged: Signal;
}

export interface Signal {
  connect(listener: () => unknown): void;
}

export interface Cell {
  id: string;
  cell_type: string;
  source: string;
  outputs?: { data?: Record<string, unknown> }[];
}

export interface Notebook {
  cells: Cell[];
  metadata: Record<string, unknown>;
  nbformat_minor: number;
}

/** An open document. Only a notebook's model has cells. */
export interface Context {
  path: string;
  ready: Promise<void>;
  isDisposed: boolean;
  disposed: Signal;
  contentsModel: File;
  lastModifiedCheckMargin: number;
  save(): Promise<void>;
  revert(): Promise<void>;
  model: {
    dirty: boolean;
    cells?: object;
    toJSON(): Notebook;
    setMetadata(key: string, value: unknown): void;
    sharedModel: { insertCell(at: number, cell: Cell): void; deleteCell(at: number): void };
  };
}

export interface Panel {
  content: { node: HTMLElement };
  contentHeader: { addWidget(widget: object): void; fit(): void };
  toolbar: { insertItem(at: number, name: string, widget: object): void };
}

export interface Message {
  channel: string;
  header: { msg_id: string; msg_type: string; session: string };
  parent_header: { msg_id?: string; session?: string };
}

export interface KernelOptions {
  id: string;
  name: string;
  location: string;
  sendMessage(message: Message): void;
}

export interface KernelSpecs {
  register(kernel: { spec: object; create(options: KernelOptions): Promise<object> }): void;
}

export interface KernelClient {
  interrupt(id: string): Promise<void>;
}

export interface App {
  restored: Promise<void>;
  shell: { collapseLeft(): void; add(widget: object, area: string, options: object): void };
  docRegistry: { addWidgetExtension(kind: string, extension: { createNew(panel: Panel, context: Context): void }): void };
  commands: {
    execute(id: string, args: object): Promise<any>;
    commandExecuted: { connect(listener: (sender: unknown, command: { id: string; result: Promise<unknown> }) => void): void };
  };
  serviceManager: {
    contents: Contents;
    sessions: { running(): Iterable<{ path: string; kernel: { id: string } | null }> };
  };
}

/** The packages that the application shares with its extensions, by name and then by version. */
export type Shared = Record<string, Record<string, { get(): Promise<() => any> }>>;

/** export.json: see export/lite. */
export interface Manifest {
  files: Record<string, { sum: string; size: number; when?: "first" | "never" }>;
  parts: Record<string, string>;
}
