import { Source } from "../diagnostics/source.ts";
import type { Storage } from "../storage/file-system.ts";
import { fileUri, joinUri } from "../storage/uri.ts";
import type { Checkout, Match, Missing, Placed } from "./checkout.ts";
import { defaultFileName, isJobKind } from "./kinds.ts";
import { absoluteUri, type Wanted } from "./references.ts";

export interface FoundFile {
  readonly source: Source;
  /** The file as the job names it. */
  readonly uri: string;
}

export type Found = FoundFile | Missing;

/** Where an application's files come from. A StorageError passes through. */
export interface AppFiles {
  /** A folder means its workflow.xml, coordinator.xml or bundle.xml. */
  find(reference: string, want: Wanted, from?: FoundFile): Promise<Found>;
  /** The URI to read for a script or another file of the application in `appFolder`. */
  locate(reference: string, appFolder: string): Promise<string>;
}

/** Offline: cluster paths stand for files in the checkout. */
export function checkoutFiles(checkout: Checkout, open: (path: string) => Source = Source.read): AppFiles {
  return {
    find: async (reference, want, from) => read(checkout.find(reference, want, placed(from)), open),
    async locate(reference, appFolder) {
      const from = checkout.definitionIn(appFolder);
      const found = checkout.find(from ? reference : uriIn(appFolder, reference), "file", from);
      return "missing" in found ? uriIn(appFolder, reference) : fileUri(found.path);
    },
  };
}

/** A real run: every path means what it says. */
export function storageFiles(storage: Storage): AppFiles {
  return {
    async find(reference, want, from) {
      let uri = absoluteUri(reference, from?.uri);
      let status = await storage.status(uri);
      if (status?.isDirectory && isJobKind(want)) {
        uri = joinUri(uri, defaultFileName(want));
        status = await storage.status(uri);
      }
      const path = storage.localPath(uri) ?? uri;
      if (!status || status.isDirectory) return { missing: "absent", tried: path };
      return { source: new Source(path, await storage.read(uri)), uri };
    },
    locate: async (reference, appFolder) => uriIn(appFolder, reference),
  };
}

/** `run --local`: the checkout, else the local folder. A file that is really there beats a guess in the checkout. */
export function rehearsalFiles(checkout: Checkout, storage: Storage): AppFiles {
  const [inCheckout, inStorage] = [checkoutFiles(checkout), storageFiles(storage)];
  return {
    async find(reference, want, from) {
      const exact = checkout.findExactly(reference, want, placed(from));
      if (exact) return read(exact);
      const stored = await inStorage.find(reference, want, from);
      return "missing" in stored ? read(checkout.guess(reference, want, placed(from))) : stored;
    },
    async locate(reference, appFolder) {
      const uri = uriIn(appFolder, reference);
      const from = checkout.definitionIn(appFolder);
      const exact = checkout.findExactly(from ? reference : uri, "file", from);
      if (exact) return fileUri(exact.path);
      return (await storage.status(uri)) ? uri : inCheckout.locate(reference, appFolder);
    },
  };
}

function uriIn(appFolder: string, reference: string): string {
  return absoluteUri(reference, joinUri(appFolder, defaultFileName("workflow")));
}

function placed(file: FoundFile | undefined): Placed | undefined {
  return file && { uri: file.uri, path: file.source.path };
}

function read(found: Match | Missing, open: (path: string) => Source = Source.read): Found {
  return "missing" in found ? found : { source: open(found.path), uri: found.uri };
}
