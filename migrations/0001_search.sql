-- Marks the file as a docshelf database: "DSHF".
PRAGMA application_id = 1146308678;
--> statement-breakpoint
INSERT INTO `state` (`edition`, `index_version`, `next_key`, `documents`, `passages`, `id_bytes`) VALUES ('', 0, 1, 0, 0, 0);
--> statement-breakpoint
-- The analyser has already made the terms, so every mark is part of one and only spaces part them.
CREATE VIRTUAL TABLE `passage_index` USING fts5(
	`text`, `name`, `salient`, content='', contentless_delete=1,
	tokenize="ascii tokenchars '!""#$%&''()*+,-./:;<=>?@[\]^_`{|}~'"
);
--> statement-breakpoint
-- Gathers a whole batch in memory before it writes, which leaves far less to merge.
INSERT INTO `passage_index` (`passage_index`, `rank`) VALUES ('hashsize', 16777216);
--> statement-breakpoint
CREATE VIRTUAL TABLE `name_index` USING fts5(
	`words`, content='', contentless_delete=1, tokenize='ascii', detail=none, prefix='1 2 3'
);
--> statement-breakpoint
CREATE VIRTUAL TABLE `name_vocabulary` USING fts5vocab(`name_index`, instance);
