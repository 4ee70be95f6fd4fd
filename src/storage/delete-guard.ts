import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Storage } from "./file-system.ts";
import { followLinks } from "./links.ts";
import { logicalSegments } from "./local-root.ts";
import { fileUri, isWithin, parseUri, segmentsOf } from "./uri.ts";

const HOME_PARENTS: readonly string[] = ["user", "home", "Users"];
const TOP_LEVEL = "it is a top-level directory";

interface Kept {
  readonly identities: readonly string[];
  readonly name: string;
}

/** Judges every delete that a user asks for. The usual cause of a bad one is a variable that came out empty. */
export class DeleteGuard {
  private kept: readonly Kept[] | undefined;

  /** `protectedFolders` are URIs: they and all above them stay. What is inside `stateFolder`, a local path, stays too. */
  constructor(
    private readonly storage: Storage,
    private readonly protectedFolders: readonly string[],
    private readonly stateFolder?: string,
  ) {}

  /** Why the URI must not be deleted, as in "it is a home directory". It is a name, not a glob. */
  async objection(uri: string): Promise<string | undefined> {
    const { path } = parseUri(uri);
    if (!path.startsWith("/")) return "it is a relative path";
    if (segmentsOf(path)[0] === "..") return "it climbs above the root of its file system";

    const local = this.storage.localPath(uri);
    const places = local === undefined ? [] : spellingsOf(local);
    const reasons = local === undefined ? [shapeObjection(segmentsOf(path))] : this.localObjections(places);
    const reason = reasons.find((each) => each !== undefined && each !== TOP_LEVEL);
    if (reason) return reason;
    // A file may be deleted there. A path that is absent is refused now, not on the day when it exists.
    if (reasons.includes(TOP_LEVEL) && (await this.storage.status(uri))?.isDirectory !== false) return TOP_LEVEL;

    const identities = local === undefined ? [this.storage.identify(uri)] : places.map(fileUri);
    for (const { identities: theirs, name } of this.keptFolders()) {
      if (theirs.some((folder) => identities.includes(folder))) return `it is ${name}`;
      if (theirs.some((folder) => identities.some((each) => isWithin(folder, each)))) return `it holds ${name}`;
    }
    return places.some((place) => this.isState(place)) ? "it is inside the state folder" : undefined;
  }

  /** Under `--local` a path is judged as the cluster would see it. */
  private localObjections(places: readonly string[]): (string | undefined)[] {
    const { localRoot } = this.storage;
    if (localRoot === undefined) return places.map((place) => shapeObjection(segmentsOf(place)));
    const roots = [followLinks(localRoot), localRoot];
    return places.map((place) => {
      const root = roots.find((each) => isWithin(place, each));
      if (root === undefined) return `it leads outside the --local folder "${localRoot}"`;
      return shapeObjection(logicalSegments(root, place));
    });
  }

  private isState(place: string): boolean {
    if (this.stateFolder === undefined) return false;
    const [state, root] = [followLinks(this.stateFolder), this.storage.localRoot];
    // A --local folder that was put inside the state folder holds the user's data, not ours.
    return isWithin(place, state) && (root === undefined || !isWithin(followLinks(root), state));
  }

  private keptFolders(): readonly Kept[] {
    const keep = (uri: string, name: string): Kept => {
      const local = this.storage.localPath(uri);
      return { name, identities: local === undefined ? [this.storage.identify(uri)] : spellingsOf(local).map(fileUri) };
    };
    this.kept ??= [
      ...(this.stateFolder === undefined ? [] : [keep(fileUri(this.stateFolder), "the state folder")]),
      ...this.protectedFolders.map((uri) => keep(uri, `the protected folder "${uri}"`)),
      keep(fileUri(homedir()), "your home directory"),
    ];
    return this.kept;
  }
}

/** As written, as the entry that a delete would unlink, and as the place that it leads to. */
function spellingsOf(localPath: string): string[] {
  const [folder, name] = [followLinks(dirname(localPath)), basename(localPath)];
  return [...new Set([localPath, join(folder, name), followLinks(name, folder)])];
}

function shapeObjection(segments: readonly string[]): string | undefined {
  if (segments.length === 0) return "it is the root of a file system";
  if (segments.length === 1) return TOP_LEVEL;
  return segments.length === 2 && HOME_PARENTS.includes(segments[0] as string) ? "it is a home directory" : undefined;
}
