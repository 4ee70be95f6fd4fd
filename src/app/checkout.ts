import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Settings } from "../config/settings.ts";
import type { Mapping } from "../config/settings-file.ts";
import { displayPath } from "../diagnostics/render.ts";
import { fileUri, isWithin, parentUri, parseUri } from "../storage/uri.ts";
import type { Entry } from "./entry.ts";
import { entryCandidates, misnamed, rootAround } from "./entry-file.ts";
import { best, FileIndex, foldersAround, isTooWide, probeSuffixes, type Root, sharedSuffix } from "./file-index.ts";
import { applyMapping, type Learned, learnPrefix, longestMapping } from "./prefixes.ts";
import { absoluteUri, hasPlaceholder, isRelative, readingsOf, type Wanted } from "./references.ts";
import { nearFile } from "./walk.ts";

/** Plain data, stored with a job. */
export interface CheckoutData {
  readonly root: Root;
  /** The folder of the job configuration, or of the definition if there is none. */
  readonly start: string;
  readonly map: readonly Mapping[];
  readonly learned?: Learned;
}

/** A file in the checkout, and the name that the job knows it by. */
export interface Placed {
  readonly uri: string;
  readonly path: string;
}

export interface Match extends Placed {
  readonly how: "mapping" | "local path" | "relative path" | "prefix" | "unique suffix" | "unique name";
}

export interface Missing {
  /** Absent: it is not where it must be. Unmapped: nothing says where it would be. */
  readonly missing: "absent" | "unmapped";
  readonly tried: string;
  readonly hint?: string;
}

/** Names that many applications use, and so say nothing about which file is meant. */
const GENERIC_NAME =
  /^(?:workflow|wf|coord(?:inator)?|bundle|datasets?|job|app|action|conf(?:ig)?|script|run|main|query|.*-(?:site|default))(?:\.\w+)?$/i;

/** Maps the cluster paths that one application uses to the files of a checkout. */
export class Checkout {
  private readonly matches = new Map<string, Match>();

  private constructor(
    private readonly data: CheckoutData,
    private readonly index: FileIndex,
  ) {}

  static around(entry: Entry, settings: Settings, index: FileIndex = new FileIndex()): Checkout {
    const start = dirname((entry.definitionFile ?? entry.configFile) as string);
    const data: CheckoutData = { root: rootAround(start, settings, index.disk), start, map: settings.map };
    const deployed = entry.deployedPath ?? entry.appPath;
    const { scheme, path } = parseUri(readingsOf(deployed, entry.kind)[0]);
    if (scheme === "file" || longestMapping(data.map, path)) return new Checkout(data, index);

    const candidates = entry.definitionFile ? [entry.definitionFile] : entryCandidates(path, start, data.root, index);
    const [file = misnamed(path, start, entry.kind)] = candidates;
    if (!file || candidates.length > 1 || basename(file) !== basename(path)) return new Checkout(data, index);
    const learned = learnPrefix(path, file, data.root);
    return new Checkout({ ...data, root: widened(data.root, learned), learned }, index);
  }

  static restore(data: CheckoutData): Checkout {
    return new Checkout(data, new FileIndex());
  }

  toJSON(): CheckoutData {
    return this.data;
  }

  find(reference: string, want: Wanted, from?: Placed): Match | Missing {
    return this.findExactly(reference, want, from) ?? this.guess(reference, want, from);
  }

  /** By a mapping, the referring file or a learned prefix. None of these needs the index. A "file" may be a folder. */
  findExactly(reference: string, want: Wanted, from?: Placed): Match | undefined {
    // Every job asks for a file of defaults beside it, and few have one.
    const isOnlyBeside = want === "exact" && from && this.data.map.length === 0 && isRelative(reference);
    if (isOnlyBeside && !this.index.disk.isFile(beside(from, reference))) return undefined;
    const whole = absoluteUri(reference, from?.uri);
    const isThere = want === "file" ? this.index.disk.exists : this.index.disk.isFile;
    for (const uri of readingsOf(whole, want)) {
      for (const { how, path } of this.placesFor(reference, uri, whole, from)) {
        if (path && isThere(path)) return this.remember({ uri, path, how });
      }
    }
    return undefined;
  }

  /** By the end of the path, for a reference that `findExactly` does not find. */
  guess(reference: string, want: Wanted, from?: Placed): Match | Missing {
    if (want === "exact") return { missing: "absent", tried: reference };
    const whole = absoluteUri(reference, from?.uri);
    const [uri] = readingsOf(whole, want);
    const { path } = parseUri(uri);
    const tried = [...this.placesFor(reference, uri, whole, from)].find((place) => place.path)?.path ?? path;
    const pinned = longestMapping(this.data.map, path) !== undefined || parseUri(reference).scheme === "file";
    // Every shell attempt asks for lib/, and most applications have none.
    if (reference === "lib") return { missing: "absent", tried };
    if (pinned && !hasPlaceholder(path)) return { missing: "absent", tried };

    const { learned } = this.data;
    const alike = this.filesLike(path, from);
    const only = alike.length === 1 ? alike[0] : undefined;
    // Where the checkout is deployed as it is, a definition in another place is a wrong path and not another layout.
    const mirrored = want !== "file" && learned?.mirror && isWithin(path, learned.mirror[0]) && !hasPlaceholder(path);
    if (only && !mirrored) {
      return this.remember({ uri, path: only, how: sharedSuffix(path, only) > 1 ? "unique suffix" : "unique name" });
    }
    const known = isRelative(reference) || (learned !== undefined && isWithin(path, learned.known));
    if (known && !hasPlaceholder(path)) {
      const meant = only ?? nearFile(tried);
      return { missing: "absent", tried, hint: meant && `Did you mean the file at ${displayPath(meant)}?` };
    }
    const folder = alike[0] ? displayPath(dirname(alike[0])) : "FOLDER";
    const atStart = join(this.data.start, basename(path));
    const near = from || existsSync(atStart) ? undefined : nearFile(atStart);
    const slip = near ? `Did you mean ${displayPath(near)}? ` : "";
    const hint = `${slip}If it is in the checkout, say where with --map ${parentUri(uri)}=${folder}`;
    return { missing: "unmapped", tried: uri, hint };
  }

  /** A stand-in for the definition in an application's folder, for finding the files that it names. */
  definitionIn(appFolder: string): Placed | undefined {
    const { scheme, path } = parseUri(appFolder);
    const seen = [...this.matches.values()].find(({ uri }) => parseUri(parentUri(uri)).path === path);
    return seen ?? (scheme === "file" ? { uri: fileUri(join(path, "-")), path: join(path, "-") } : undefined);
  }

  /** What was inferred so far, one fact a line. */
  explain(): string[] {
    const { root, map, learned } = this.data;
    return [
      `checkout ${displayPath(root.folder)}${root.marked ? "" : " (a guess: no .git or settings file marks it)"}`,
      ...map.map(([prefix, folder]) => `mapped ${prefix} -> ${displayPath(folder)}`),
      ...(learned ? [`learned ${learned.mapping[0]} -> ${displayPath(learned.mapping[1])}`] : []),
      ...Array.from(this.matches.values(), ({ uri, path, how }) => `found ${uri} -> ${displayPath(path)} (${how})`),
    ];
  }

  /** Where the file at `uri`, a reading of `whole`, would be. It is mostly in the first place. */
  private *placesFor(
    reference: string,
    uri: string,
    whole: string,
    from?: Placed,
  ): Generator<{ how: Match["how"]; path?: string }> {
    const { map, learned, root } = this.data;
    const { scheme, path } = parseUri(uri);
    const mapping = longestMapping(map, path);
    if (mapping) yield { how: "mapping", path: applyMapping(mapping, path) };
    if (from && isRelative(reference)) {
      const inside = uri.slice(whole.length).replace(/^(?=[^/])/, "/");
      yield { how: "relative path", path: beside(from, reference + inside) };
      return;
    }
    if (mapping) return;
    if (scheme !== "file") {
      if (learned) yield { how: "prefix", path: applyMapping(learned.mapping, path) };
      const referring = from && parseUri(from.uri);
      if (from && referring && referring.scheme !== "file") {
        yield { how: "prefix", path: applyMapping(learnPrefix(referring.path, from.path, root).mapping, path) };
      }
    }
    if (scheme === "file" || (scheme === undefined && path.startsWith("/"))) yield { how: "local path", path };
  }

  /** The files that share the longest end with the path. For a generic name that must include a folder. */
  private filesLike(path: string, from: Placed | undefined): string[] {
    const { root, start } = this.data;
    const sharesFolder = (file: string): boolean => sharedSuffix(path, file) > 1;
    const probed = probeSuffixes(path, foldersAround(start, root), this.index.disk);
    const named = [...new Set([...this.index.named(root, basename(path)), ...probed])];
    const longest = best(named, (file) => sharedSuffix(path, file));
    if (!GENERIC_NAME.test(basename(path))) return longest;
    return longest.includes(from?.path ?? "") ? [] : longest.filter(sharesFolder);
  }

  private remember(match: Match): Match {
    this.matches.set(match.uri, match);
    return match;
  }
}

function beside(file: Placed, reference: string): string {
  return resolve(dirname(file.path), reference);
}

/** Seen from inside an application's folder, the folders that mirror the cluster show more of the checkout. */
function widened(root: Root, { mirror }: Learned): Root {
  const folder = mirror?.[1];
  return folder && !root.marked && isWithin(root.folder, folder) && !isTooWide(folder) ? { ...root, folder } : root;
}
