BEGIN TRANSACTION;
CREATE TABLE entries (table_id INTEGER, number INTEGER, json TEXT, PRIMARY KEY (table_id, number));
INSERT INTO "entries" VALUES(1,1,'{"number":1,"at":"2027-01-02T18:52","who":"","title":"Party","url":"","lines":[{"kind":"effect","text":"Party: added Bo","secret":true}],"undone":false}');
INSERT INTO "entries" VALUES(1,2,'{"number":2,"at":"2027-01-02T18:52","who":"Bo","title":"Eat a pie","url":"stalls/#prices","lines":[{"kind":"choice","title":"Pie","text":"Pay (2 coins)"},{"kind":"effect","text":"Bo eats."}],"undone":false}');
CREATE TABLE replies (table_id INTEGER, message TEXT, json TEXT, PRIMARY KEY (table_id, message));
INSERT INTO "replies" VALUES(1,'bo 1','{"ok": null}');
INSERT INTO "replies" VALUES(1,'bo 2','{"ok": null}');
INSERT INTO "replies" VALUES(1,'bo 3','{"ok": null}');
CREATE TABLE steps (table_id INTEGER, number INTEGER, json TEXT, PRIMARY KEY (table_id, number));
INSERT INTO "steps" VALUES(1,1,'{"number":1,"title":"Party","who":1,"tap":{"kind":"add","path":["party"],"value":"Bo"},"patch":[[["party"],[{"id":1,"name":"Character 1","uid":"8349128a5an.1","aim":null,"coins":10,"prizes":[]}]],[["last_character"],1]],"thrown":{},"returned":{},"entries":[1],"version":1,"seed":"5c0df0ceb0","real_dice":false}');
INSERT INTO "steps" VALUES(1,2,'{"number":2,"title":"Eat a pie","who":2,"tap":{"kind":"start","action":"eat"},"patch":[[["pending"],{}]],"thrown":{},"returned":{},"entries":[],"version":1,"seed":"16c3f5dbc7","real_dice":false}');
INSERT INTO "steps" VALUES(1,3,'{"number":3,"title":"Pie","who":2,"tap":{"kind":"answer","question":"Pie","value":"Pay"},"patch":[[["party",1,"coins"],10],[["pending"],{"2":{"action":"eat","answers":[],"faces":[],"queue":[],"seed":"16c3f5dbc7.1","asking":": Pie"}}]],"thrown":{},"returned":{},"entries":[2],"version":1,"seed":"f42974b4b7","real_dice":false}');
CREATE TABLE tables (
    id INTEGER PRIMARY KEY, book TEXT, name TEXT, page TEXT, gm_key TEXT UNIQUE, join_key TEXT UNIQUE,
    closed INTEGER, played TEXT, revision INTEGER, system TEXT, seats TEXT, game TEXT
);
INSERT INTO "tables" VALUES(1,'fair','The fair','','the-gms-key','the-players-key',0,'2027-01-02T18:52',3,'fair','{"gm": {"who": 1, "name": "", "real_dice": false}, "bo": {"who": 2, "name": "", "real_dice": false}}','{"format":2,"system":"fair","version":1,"state":{"world":{"name":"Goose Fair","raining":false,"markup":0,"hour":0,"thief":"","stalls":[],"debts":{}},"party":[{"id":1,"name":"Character 1","uid":"8349128a5an.1","aim":null,"coins":10,"prizes":[]},{"id":2,"name":"Bo","uid":"5c0df0ceb0e.1","aim":null,"coins":8,"prizes":[]}],"pending":{},"last_character":2},"kept":{},"entries":2,"steps":[0,3,3],"just_rolled":false,"last_actor":2,"by_players":[[2,"bo"],[3,"bo"]],"earlier":[]}');
COMMIT;
PRAGMA user_version = 1;
