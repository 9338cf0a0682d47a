import * as engine from "./engine.ts";
import * as offline from "./offline/index.ts";
import * as play from "./play/index.ts";
import * as tables from "./tables/index.ts";

for (const part of [engine, tables, play, offline]) part.start();
