// The commands that steer jobs.
import type { Command } from "commander";
import type { AttendOptions } from "../jobs/attend.ts";
import type { SelectingOptions } from "../jobs/control.ts";
import { addSelectionOptions, jobCommand, type StateOptions, stateOption } from "../jobs/options.ts";
import type { UpdateOptions } from "../jobs/update.ts";
import { addPropertyOptions } from "../options.ts";

const control = (): Promise<typeof import("../jobs/control.ts")> => import("../jobs/control.ts");

export function registerControl(program: Command): void {
  addSelectionOptions(jobCommand(program, "ignore", "stop counting failed actions, or a failed coordinator")).action(
    async (job: string, options: SelectingOptions) => (await control()).ignoreCommand(job, options),
  );
  addSelectionOptions(jobCommand(program, "kill", "end a job, or chosen actions, with their programs")).action(
    async (job: string, options: SelectingOptions) => (await control()).killCommand(job, options),
  );
  jobCommand(program, "suspend", "start nothing more in a job; running programs finish").action(
    async (job: string, options: StateOptions) => (await control()).suspendCommand(job, options),
  );
  jobCommand(program, "resume", "carry on with a job that is suspended, or has no engine").action(
    async (job: string, options: StateOptions) => (await control()).resumeCommand(job, options),
  );
  jobCommand(program, "start", "start a bundle ahead of its kick-off time").action(
    async (job: string, options: StateOptions) => (await control()).startCommand(job, options),
  );
  jobCommand(program, "change", "change a coordinator's or bundle's end, pause time, concurrency or status")
    .argument("[values...]", "endtime=TIME, pausetime=TIME (or empty), concurrency=N, status=RUNNING|IGNORED")
    .option("--value <values>", 'the same as Oozie writes them, joined by ";"')
    .action(async (job: string, values: string[], options: StateOptions & { value?: string }) =>
      (await control()).changeCommand(job, options.value === undefined ? values : [...values, options.value], options),
    );
  addPropertyOptions(
    jobCommand(program, "update", "have a coordinator read its definition again, and print the difference"),
  )
    .option("--dry-run", "only print the difference")
    .action(async (job: string, options: UpdateOptions) => (await import("../jobs/update.ts")).update(job, options));

  program
    .command("engine")
    .description("carry on with all stored jobs until none has work left, as after a reboot")
    .option("--detach", "do it in the background")
    .addOption(stateOption())
    .action(async (options: AttendOptions) => (await import("../jobs/engine.ts")).runEngine(options));
}
