import { randomUUID } from "node:crypto";
import { stopAttempt } from "@/lib/attempts/commands";
import type { Runtime } from "@/lib/attempts/runtime";
import type { User } from "@/lib/auth/session";
import { db } from "@/lib/db/client";
import { demoModel } from "@/lib/demo/model";
import { resolveModel } from "@/lib/models/list";
import { ApiError, notFound } from "@/lib/protocol/error";
import type { Model } from "@/lib/providers/types";
import { labOrigin } from "./feature";
import { Play } from "./play";
import { keepSaving, ownRun } from "./record";
import { type LabScenario, labScenarios } from "./scenarios";
import type { ClientKind, NewRun, RunRecord, Screen } from "./schemas";
import { retryTypical } from "./typical-world";

/** Gives the run's id as soon as it has begun. Like an attempt, a run outlives the request that began it. */
export async function startRun(runtime: Runtime, user: User, input: NewRun): Promise<string> {
  const scenario = scenarioOf(input.scenario);
  const model = await modelFor(user, scenario, input.model);
  const record = blankRecord(scenario, model);
  const id = record.conversations.holdfast;
  const ids = Object.values(record.conversations);
  const title = `Lab: ${scenario.title}`;
  await db().conversation.createMany({ data: ids.map((id) => ({ id, userId: user.id, title, origin: labOrigin })) });
  try {
    await db().labRun.create({ data: { id, record } });
    const play = new Play(runtime, { userId: user.id, scenario, record }, model, input);
    const { ended } = await play.begin();
    void keepSaving(record, ended, { onCut: () => play.injector.cut(), onGone: () => play.abandon() });
    return id;
  } catch (error) {
    await db().conversation.deleteMany({ where: { id: { in: ids } } });
    throw error;
  }
}

export async function cutRun(userId: string, id: string): Promise<void> {
  await ownRun(userId, id);
  await db().labRun.updateMany({ where: { id }, data: { cutAsked: true } });
}

/** The person presses Retry in a typical client. Holdfast's own Retry is the chat's, and needs nothing from the lab. */
export async function retryInRun(userId: string, id: string, kind: ClientKind): Promise<void> {
  const { record, updatedAt } = await ownRun(userId, id);
  if (!(kind in record.screens)) throw notFound("client in this run");
  if (!record.simulated) {
    throw new ApiError(409, "real_model", "A typical client retries only with the simulated model.");
  }
  const { count } = await db().labRun.updateMany({ where: { id, playing: false, updatedAt }, data: { playing: true } });
  if (count === 0) throw new ApiError(409, "run_playing", "This run is still playing.");
  void keepSaving(record, retryTypical(kind, { userId, scenario: scenarioOf(record.scenario), record }));
}

/** Deletes one person's runs, with their invoices and their simulated metrics. A real model's usage stays counted. */
export async function resetLab(runtime: Runtime, userId: string): Promise<void> {
  const live = await db().attempt.findMany({
    where: { userId, endedAt: null, turn: { conversation: { origin: labOrigin } } },
  });
  // Usage is recorded when an attempt ends, so none may vanish while it is live.
  await Promise.all(live.map(({ id }) => stopAttempt(runtime, userId, id)));
  await db().conversation.deleteMany({ where: { userId, origin: labOrigin } });
  await db().attemptRecord.deleteMany({ where: { staged: true, pending: false, userId, model: demoModel.id } });
}

function scenarioOf(id: string): LabScenario {
  const scenario = labScenarios.find((candidate) => candidate.id === id);
  if (!scenario) throw notFound("scenario");
  return scenario;
}

async function modelFor(user: User, scenario: LabScenario, id = demoModel.id): Promise<Model> {
  if (id === demoModel.id) return demoModel;
  if (user.role !== "admin") throw new ApiError(403, "admin_only", "Only an admin may run the lab on a real model.");
  if (scenario.simulatedOnly) throw new ApiError(400, "simulated_only", "This scenario needs the simulated model.");
  return resolveModel(id);
}

function blankRecord(scenario: LabScenario, model: Model): RunRecord {
  const screen = (): Screen => ({ text: "", refusal: "", erased: "", status: "streaming", retries: 0 });
  return {
    scenario: scenario.id,
    simulated: model.simulated,
    wire: { steps: [], faultAt: null, endings: null },
    screens: { careful: screen(), erasing: screen(), trusting: screen() },
    conversations: { careful: randomUUID(), erasing: randomUUID(), trusting: randomUUID(), holdfast: randomUUID() },
    narration: null,
    offline: false,
    truth: null,
    findings: null,
  };
}
