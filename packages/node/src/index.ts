export { checkCharacterFormat, saveCharacters, savingEffect } from './characters/character-file.ts';
export { levelFolders } from './characters/level-folders.ts';
export { diskFiles, rulesetNames } from './files/disk-files.ts';
export { setDiskGuard } from './files/disk-guard.ts';
export { expandPaths } from './files/expand-paths.ts';
export { errorCode, fileError, onFile } from './files/file-errors.ts';
export { orphanedBaselines } from './files/orphaned-baselines.ts';
export { writeFileAtomically } from './files/pending-file.ts';
export {
  commandFile,
  frayVersion,
  homeFolder,
  rulesetsFolder,
  scenariosFolder,
  studioFolder,
  workerFile,
} from './home.ts';
export { nodeHost } from './host.ts';
export { openMerge } from './scale/merge.ts';
export { defaultWaitSeconds, serveFleet, type RedisServer } from './scale/redis.ts';
export { checkShardable, writeShard } from './scale/shard.ts';
export { withRunner } from './scale/with-runner.ts';
export { createProject } from './starter/create-project.ts';
export { bundledGames } from './starter/starter-files.ts';
export { exportStudio } from './studio/export.ts';
export { ProjectFolder } from './studio/project-folder.ts';
export { serveStudio } from './studio/serve.ts';
export { createThreadPool } from './threads/thread-pool.ts';
