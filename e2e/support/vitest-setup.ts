import { afterAll } from "vitest";
import { killLaunched } from "./launch";

afterAll(killLaunched);
