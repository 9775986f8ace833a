import type { Tree } from "@vscode/tree-sitter-wasm";

type Operation = (tree: number) => number;

/** The WebAssembly module's own cursor functions, which `Parser.init` adds to the options object that it is given. */
export interface CursorExports {
  _ts_tree_cursor_current_node_type_id_wasm: Operation;
  _ts_tree_cursor_current_field_id_wasm: Operation;
  _ts_tree_cursor_start_index_wasm: Operation;
  _ts_tree_cursor_end_index_wasm: Operation;
  _ts_tree_cursor_goto_first_child_wasm: Operation;
  _ts_tree_cursor_goto_next_sibling_wasm: Operation;
  _ts_tree_cursor_goto_parent_wasm: Operation;
  _ts_tree_cursor_delete_wasm: Operation;
}

/**
 * A tree cursor that stays in WebAssembly memory. The library's own copies itself in and out on every call, which costs
 * half as much as parsing. Nothing else may call the library until `delete`. This leans on the library's internals,
 * which is why package.json pins its version.
 */
export class Cursor {
  private readonly address: number;

  constructor(
    private readonly wasm: CursorExports,
    tree: Tree,
  ) {
    this.address = (tree as unknown as [number])[0];
    tree.walk();
  }

  get typeId(): number {
    return this.wasm._ts_tree_cursor_current_node_type_id_wasm(this.address);
  }

  get fieldId(): number {
    return this.wasm._ts_tree_cursor_current_field_id_wasm(this.address);
  }

  get start(): number {
    return this.wasm._ts_tree_cursor_start_index_wasm(this.address);
  }

  get end(): number {
    return this.wasm._ts_tree_cursor_end_index_wasm(this.address);
  }

  toFirstChild(): boolean {
    return this.wasm._ts_tree_cursor_goto_first_child_wasm(this.address) === 1;
  }

  toNextSibling(): boolean {
    return this.wasm._ts_tree_cursor_goto_next_sibling_wasm(this.address) === 1;
  }

  toParent(): void {
    this.wasm._ts_tree_cursor_goto_parent_wasm(this.address);
  }

  delete(): void {
    this.wasm._ts_tree_cursor_delete_wasm(this.address);
  }
}
