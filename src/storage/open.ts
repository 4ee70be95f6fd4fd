import {
  type FileSystem,
  hasFault,
  type Place,
  type Storage,
  StorageError,
  type StorageOptions,
} from "./file-system.ts";
import { LOCAL_ORIGIN } from "./local-disk.ts";
import { Places } from "./places.ts";
import { formatUri, parseUri } from "./uri.ts";

/** Reads and calls nothing until it is used. Throws a Refusal for a malformed WebHDFS address. */
export function openStorage(options: StorageOptions): Storage {
  const places = new Places(options);

  const at = async <T>(uri: string, operate: (system: FileSystem, path: string) => Promise<T>): Promise<T> => {
    const { system, path } = places.of(uri);
    return operate(system, path);
  };

  const tryPlace = (uri: string): Place | StorageError => {
    try {
      return places.of(uri);
    } catch (thrown) {
      if (thrown instanceof StorageError) return thrown;
      throw thrown;
    }
  };

  return {
    localRoot: places.localRoot,
    status: (uri) => at(uri, (system, path) => system.status(path)),
    list: (uri) => at(uri, (system, path) => system.list(path)),
    read: (uri) => at(uri, (system, path) => system.read(path)),
    download: (uri, localPath) => at(uri, (system, path) => system.download(path, localPath)),
    write: (uri, content) => at(uri, (system, path) => system.write(path, content)),
    mkdirs: (uri) => at(uri, (system, path) => system.mkdirs(path)),
    remove: (uri) => at(uri, (system, path) => system.remove(path)),
    setPermission: (uri, permission) => at(uri, (system, path) => system.setPermission(path, permission)),
    setGroup: (uri, group) => at(uri, (system, path) => system.setGroup(path, group)),
    setReplication: (uri, factor) => at(uri, (system, path) => system.setReplication(path, factor)),
    rename: (from, to) =>
      at(from, (system, path) => {
        const target = places.of(to);
        if (target.system.origin === system.origin) return system.rename(path, target.path);
        throw new StorageError("invalid", `cannot move "${from}" to "${to}", which is on another file system`);
      }),

    identify(uri) {
      const place = tryPlace(uri);
      return place instanceof StorageError ? formatUri(parseUri(uri)) : place.system.origin + place.path;
    },
    localPath(uri) {
      const place = tryPlace(uri);
      return place instanceof StorageError || place.system.origin !== LOCAL_ORIGIN ? undefined : place.path;
    },
    requireAddress(uri) {
      const place = tryPlace(uri);
      if (hasFault(place, "no-address")) throw place;
    },
    close: () => places.close(),
  };
}
