import { config } from "./config.ts";
import * as engine from "./engine/index.ts";
import { isSupported } from "./head/support.ts";
import * as offline from "./offline/index.ts";
import { parsed } from "./page.ts";
import * as play from "./play/index.ts";
import * as shared from "./shared/index.ts";
import * as tables from "./tables/index.ts";
import { followScheme } from "./theme/index.ts";

if (isSupported()) {
  engine.start();
  // This script runs as soon as it arrives, which may be before there is a <body>.
  parsed.then(() => {
    followScheme();
    if (config.host) shared.rejoin();
    for (const part of [tables, play, offline]) part.start();
    if (config.host) shared.start();
  });
}
