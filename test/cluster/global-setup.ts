import { startCluster } from "./servers.ts";

export default async function setup(project) {
  const cluster = await startCluster("simple");
  project.provide("hdfs", cluster.settings);
  return cluster.destroy;
}
