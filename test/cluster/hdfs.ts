import { inject } from "vitest";
import { clusterAt } from "./servers.ts";

/** The cluster that all test files share. A test that stops its NameNode must start it again. */
export const hdfs = clusterAt(inject("hdfs"));
