import { shellWord } from "../../preview/shell-word.ts";
import { stateFolder } from "../../store/database.ts";
import { Store } from "../../store/store.ts";
import type { StateOptions } from "./options.ts";

/** For commands about existing jobs. */
export function openState(options: StateOptions): Store {
  return Store.ifPresent(stateFolder(options.state));
}

/** What a command in a hint needs in order to find the same state. */
export function stateFlag({ state }: StateOptions): string {
  return state === undefined ? "" : ` --state ${shellWord(stateFolder(state))}`;
}
