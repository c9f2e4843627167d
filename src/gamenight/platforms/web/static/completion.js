// What the words before the caret could become: a command, a game or a name.

import { DM, LOBBY, state } from "./state.js";

/** Each completion's `line` takes the place of those words. It `isTyped` if they say it already. */
export function completions(typed) {
  const names = nameCompletions(typed);
  return names.length ? names : commandCompletions(typed);
}

const startsWith = (whole, start) => whole.toLowerCase().startsWith(start.toLowerCase());

function nameCompletions(typed) {
  const [, before, start] = typed.match(/^(|.*\s)@([^@]*)$/) ?? [];
  if (start === undefined) return [];
  const rank = (who) => (who.id === state.seat ? 2 : who.online ? 0 : 1);
  return state.people
    .filter((who) => startsWith(who.name, start))
    .sort((a, b) => rank(a) - rank(b))
    .map((who) => ({
      line: `${before}@${who.name} `,
      label: who.name,
      about: who.online ? "" : "away",
      isTyped: who.name.length === start.length,
      who,
    }));
}

function commandCompletions(typed) {
  if (!typed.startsWith(state.prefix)) return [];
  const start = typed.slice(state.prefix.length);
  const commands = state.commands
    .filter((command) => state.chat !== DM || command.in_dms)
    .sort((a, b) => relevance(b) - relevance(a));
  const games = state.chat === DM || !start ? [] : state.games.map(asCommand);
  const isMeant = ({ name, aliases, keywords = [] }) =>
    [name, ...aliases, ...keywords].some((words) => startsWith(words, start));
  const all = start.includes(" ") ? [...games, ...commands] : [...commands, ...games];
  return all.filter(isMeant).map(({ name, aliases, usage, summary }) => ({
    line: `${state.prefix}${name} ${usage.startsWith("<@") ? "@" : ""}`,
    label: state.prefix + name,
    usage,
    about: summary,
    isTyped: [name, ...aliases].includes(start.toLowerCase()),
  }));
}

function asCommand({ alias, name }) {
  const keywords = [alias, ...name.split(" ").map((word) => `game ${word}`)];
  return { name: `game ${alias}`, aliases: [], keywords, usage: "", summary: name };
}

function relevance({ name, topic, starts_game }) {
  const isForTables = topic === "craps" && name !== "dice";
  if (isForTables) return state.chat === LOBBY ? -1 : 2;
  return starts_game ? 1 : 0;
}
