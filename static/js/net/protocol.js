/**
 * The frames that the server sends, and the commands that it takes.
 * Generated from app/protocol/ by `make types`. Do not edit.
 */

/**
 * A table, an event, a message or a game's options. The script that draws it gives it a narrower type.
 * @typedef {any} Json
 */

/** @typedef {"easy" | "normal" | "expert"} Level */

/** @typedef {"normal" | "fast" | "instant"} Pace */

/** @typedef {"waiting" | "playing" | "over"} Status */

/**
 * @typedef {"takeback"
 *   | "bot"
 *   | "substitute"
 *   | "reclaim"
 *   | "adjourn"
 *   | "abandon"
 *   | "draw"
 *   | "join"
 *   | "claim"} Question
 */

/** @typedef {"carried" | "declined" | "withdrawn" | "lapsed" | "dropped"} VoteResult */

/** @typedef {"played" | "resigned" | "time" | "forfeit" | "agreed" | "abandoned"} Reason */

/** @typedef {"resigned" | "time" | "forfeit"} ForfeitReason */

/**
 * @typedef {object} SummaryView
 * @property {number} row
 * @property {number[]} waiting
 * @property {number | null} millis
 */

/**
 * @typedef {object} BankView
 * @property {number} millis
 * @property {number} periods
 */

/**
 * @typedef {object} EventView
 * @property {string} id
 * @property {number} round
 * @property {number} table
 * @property {boolean} duplicate
 * @property {boolean} done
 * @property {boolean} closed
 * @property {number[]} no_shows
 */

/**
 * @typedef {object} Bank
 * @property {number} seconds
 * @property {number} increment
 * @property {number} byoyomi
 * @property {number} periods
 */

/**
 * @typedef {object} Holder
 * @property {string | null} user
 * @property {string | null} name
 * @property {Level | null} bot
 */

/**
 * @typedef {object} Person
 * @property {string} id
 * @property {string | null} name
 * @property {string | null} face
 */

/**
 * @typedef {object} Result
 * @property {Reason} reason
 * @property {number[]} winners
 * @property {number[]} ranks
 * @property {boolean} rated
 * @property {Holder[]} seats
 */

/**
 * @typedef {object} Forfeit
 * @property {number} seat
 * @property {ForfeitReason} reason
 */

/**
 * @typedef {object} ProposalView
 * @property {number} id
 * @property {Question} what
 * @property {string} by
 * @property {number | null} seat
 * @property {string[]} voters
 * @property {string[]} agreed
 */

/**
 * @typedef {object} Decision
 * @property {number} id
 * @property {Question} what
 * @property {string} by
 * @property {number | null} seat
 * @property {VoteResult} result
 * @property {string | null} declined_by
 */

/**
 * @typedef {object} Evening
 * @property {number} matches
 * @property {Record<string, number>} wins
 */

/**
 * @typedef {object} Fairness
 * @property {string | null} match
 * @property {string} next
 * @property {string[]} added
 */

/**
 * @typedef {object} RoomView
 * @property {string} code
 * @property {string | null} name
 * @property {string} host
 * @property {string} owner
 * @property {string} game
 * @property {Json} options
 * @property {boolean} public
 * @property {boolean} in_club
 * @property {EventView | null} event
 * @property {string | null} daily
 * @property {boolean} rated
 * @property {boolean} quick
 * @property {boolean} seeking
 * @property {string | null} pinned
 * @property {number | null} clock
 * @property {Bank | null} bank
 * @property {boolean} slow
 * @property {Pace} pace
 * @property {boolean | null} hints
 * @property {boolean} allows_hints
 * @property {number[] | null} totals
 * @property {number[][]} sides
 * @property {Level[]} levels
 * @property {boolean} coached
 * @property {boolean} shuffled
 * @property {number | null} next_black
 * @property {Holder[]} seats
 * @property {Person[]} members
 * @property {Person[]} removed
 * @property {Record<string, string | null>} names
 * @property {Record<string, string>} faces
 * @property {(string | null)[]} bots
 * @property {string[]} away
 * @property {boolean} adjourned
 * @property {boolean} skipping
 * @property {"abandoned" | "broken" | null} ended
 * @property {Result | null} result
 * @property {Forfeit[]} forfeits
 * @property {number[]} time_outs
 * @property {number[]} timed_out
 * @property {number[]} overdue
 * @property {ProposalView | null} proposal
 * @property {Decision | null} decision
 * @property {string[]} rematch
 * @property {string[]} unconfirmed
 * @property {Evening} evening
 * @property {Fairness} fairness
 */

/**
 * @typedef {object} Proposable
 * @property {boolean} [takeback]
 * @property {boolean} [adjourn]
 * @property {boolean} [abandon]
 * @property {boolean} [draw]
 * @property {boolean} [join]
 * @property {number[]} [bot]
 * @property {number[]} [substitute]
 * @property {number[]} [reclaim]
 * @property {number[]} [claim]
 */

/**
 * @typedef {object} Allowed
 * @property {Proposable} propose
 * @property {number[]} [sit]
 * @property {boolean} [stand]
 * @property {number[]} [bot]
 * @property {string[]} [place]
 * @property {boolean} [swap]
 * @property {number[]} [clear]
 * @property {string[]} [remove]
 * @property {string[]} [readmit]
 * @property {string[]} [host]
 * @property {boolean} [configure]
 * @property {boolean} [relink]
 * @property {boolean} [start]
 * @property {boolean} [rematch]
 * @property {boolean} [agree]
 * @property {boolean} [decline]
 * @property {boolean} [back]
 * @property {boolean} [resume]
 * @property {boolean} [resign]
 * @property {boolean} [hint]
 * @property {boolean} [ready]
 * @property {boolean} [skip]
 * @property {boolean} [pin]
 * @property {boolean} [automate]
 */

/**
 * @typedef {object} ChatFrame
 * @property {"chat"} type
 * @property {number} id
 * @property {string} user
 * @property {string} name
 * @property {string} text
 * @property {string | null} phrase
 * @property {string} at
 * @property {string | number} [ref]
 */

/**
 * @typedef {object} Missed
 * @property {Json} table
 * @property {Json[][]} moves
 */

/**
 * @typedef {object} StateFrame
 * @property {"state"} type
 * @property {string[]} legal
 * @property {Json | null} prompt
 * @property {Record<string, Json>} captions
 * @property {number[]} waiting
 * @property {Json | null} moment
 * @property {boolean} [answering]
 * @property {SummaryView} [summary]
 * @property {boolean} [negotiating]
 * @property {number} [starts_in]
 * @property {number} [no_shows_in]
 * @property {number} [clock]
 * @property {Record<string, number>} [deadlines]
 * @property {BankView[]} [banks]
 * @property {Record<string, number>} [forfeits_in]
 * @property {number} [lapses_in]
 * @property {number} [refusable_in]
 * @property {"off" | "forced" | "passes"} [automatic]
 * @property {number} seq
 * @property {string | null} you
 * @property {number | null} seat
 * @property {Status} status
 * @property {string | null} match
 * @property {number[]} totals
 * @property {RoomView} room
 * @property {Json | null} table
 * @property {Allowed} allowed
 * @property {Person[]} people
 * @property {ChatFrame[]} [chat]
 * @property {Missed} [missed]
 */

/**
 * @typedef {object} UpdateFrame
 * @property {"update"} type
 * @property {string[]} legal
 * @property {Json | null} prompt
 * @property {Record<string, Json>} captions
 * @property {number[]} waiting
 * @property {Json | null} moment
 * @property {boolean} [answering]
 * @property {SummaryView} [summary]
 * @property {boolean} [negotiating]
 * @property {number} [starts_in]
 * @property {number} [no_shows_in]
 * @property {number} [clock]
 * @property {Record<string, number>} [deadlines]
 * @property {BankView[]} [banks]
 * @property {Record<string, number>} [forfeits_in]
 * @property {number} [lapses_in]
 * @property {number} [refusable_in]
 * @property {"off" | "forced" | "passes"} [automatic]
 * @property {number} seq
 * @property {string} change
 * @property {Json[]} events
 * @property {number | null} [seat]
 * @property {Status} [status]
 * @property {string | null} [match]
 * @property {number[]} [totals]
 * @property {RoomView} [room]
 * @property {Json | null} [table]
 * @property {Allowed} [allowed]
 * @property {string | number} [ref]
 */

/**
 * @typedef {object} AllowedFrame
 * @property {"allowed"} type
 * @property {Allowed} allowed
 */

/**
 * @typedef {object} PresenceFrame
 * @property {"presence"} type
 * @property {Person[]} people
 */

/**
 * @typedef {object} ErrorFrame
 * @property {"error"} type
 * @property {string} code
 * @property {string} reason
 * @property {string} message
 * @property {string | number} [ref]
 */

/**
 * @typedef {object} ChatRemovedFrame
 * @property {"chat-removed"} type
 * @property {string} user
 */

/**
 * @typedef {object} NudgeFrame
 * @property {"nudge"} type
 * @property {number} seat
 * @property {number} by
 * @property {string | number} [ref]
 */

/**
 * @typedef {object} HintedFrame
 * @property {"hinted"} type
 * @property {number} seat
 */

/**
 * @typedef {object} HintFrame
 * @property {"hint"} type
 * @property {string | null} move
 * @property {string | number | null} ref
 * @property {string | null} reason
 */

/**
 * @typedef {object} SettlementFrame
 * @property {"settlement"} type
 * @property {string[]} moves
 * @property {string | number | null} ref
 */

/**
 * @typedef {object} WhyFrame
 * @property {"why"} type
 * @property {Json} text
 * @property {string | number | null} ref
 */

/**
 * @typedef {object} DoneFrame
 * @property {"done"} type
 * @property {string | number} ref
 */

/**
 * @typedef {object} PongFrame
 * @property {"pong"} type
 * @property {number} id
 * @property {boolean} [busy]
 */

/**
 * @typedef {StateFrame
 *   | UpdateFrame
 *   | AllowedFrame
 *   | PresenceFrame
 *   | ErrorFrame
 *   | ChatFrame
 *   | ChatRemovedFrame
 *   | NudgeFrame
 *   | HintedFrame
 *   | HintFrame
 *   | SettlementFrame
 *   | WhyFrame
 *   | DoneFrame
 *   | PongFrame} Frame
 */

/**
 * @typedef {object} MakeMoveCommand
 * @property {"move"} type
 * @property {string} move
 * @property {number} seq
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} SitCommand
 * @property {"sit"} type
 * @property {number} seat
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} SeatBotCommand
 * @property {"bot"} type
 * @property {number} seat
 * @property {string | number | null} [ref]
 * @property {Level} [level]
 */

/**
 * @typedef {object} PlaceCommand
 * @property {"place"} type
 * @property {number} seat
 * @property {string} user
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} SwapCommand
 * @property {"swap"} type
 * @property {[number, number]} seats
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} ClearCommand
 * @property {"clear"} type
 * @property {number} seat
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} RemoveCommand
 * @property {"remove"} type
 * @property {string} user
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} ReadmitCommand
 * @property {"readmit"} type
 * @property {string} user
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} HandOverCommand
 * @property {"host"} type
 * @property {string} user
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} BankRule
 * @property {number} seconds
 * @property {number} [increment]
 * @property {number} [byoyomi]
 * @property {number} [periods]
 */

/**
 * @typedef {object} ConfigureCommand
 * @property {"configure"} type
 * @property {string | null} [name]
 * @property {string | null} [game]
 * @property {number | null} [players]
 * @property {Json} [options]
 * @property {boolean} [public]
 * @property {number | null} [clock]
 * @property {BankRule | null} [bank]
 * @property {boolean} [slow]
 * @property {Pace} [pace]
 * @property {boolean | null} [hints]
 * @property {number[] | null} [totals]
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} PlainCommand
 * @property {"stand" | "start" | "relink" | "back" | "resume" | "resign" | "skip"} type
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} ReadyCommand
 * @property {"ready"} type
 * @property {number} row
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} PinCommand
 * @property {"pin"} type
 * @property {string | null} url
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} AutomateCommand
 * @property {"automate"} type
 * @property {"off" | "forced" | "passes"} moves
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} RematchCommand
 * @property {"rematch"} type
 * @property {string | number | null} [ref]
 * @property {boolean} [rotate]
 */

/**
 * @typedef {object} EntropyCommand
 * @property {"entropy"} type
 * @property {string} hex
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} ProposeCommand
 * @property {"propose"} type
 * @property {Question} what
 * @property {string | number | null} [ref]
 * @property {number | null} [seat]
 */

/**
 * @typedef {object} VoteCommand
 * @property {"vote"} type
 * @property {number} id
 * @property {boolean} agree
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} ChatCommand
 * @property {"chat"} type
 * @property {string | number | null} [ref]
 * @property {string} [text]
 * @property {string | null} [phrase]
 */

/**
 * @typedef {object} NudgeCommand
 * @property {"nudge"} type
 * @property {number} seat
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} WhyCommand
 * @property {"why"} type
 * @property {string} card
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} HintCommand
 * @property {"hint"} type
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} SettleCommand
 * @property {"settle"} type
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} SummariesCommand
 * @property {"summaries"} type
 * @property {string | number | null} [ref]
 * @property {boolean} [wait]
 */

/**
 * @typedef {object} LookingCommand
 * @property {"looking"} type
 * @property {boolean} now
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} ComingCommand
 * @property {"coming"} type
 * @property {string | number | null} [ref]
 */

/**
 * @typedef {object} PingCommand
 * @property {"ping" | "pong"} type
 * @property {string | number | null} [ref]
 * @property {number | null} [id]
 */

/**
 * @typedef {MakeMoveCommand
 *   | SitCommand
 *   | SeatBotCommand
 *   | PlaceCommand
 *   | SwapCommand
 *   | ClearCommand
 *   | RemoveCommand
 *   | ReadmitCommand
 *   | HandOverCommand
 *   | ConfigureCommand
 *   | PlainCommand
 *   | ReadyCommand
 *   | PinCommand
 *   | AutomateCommand
 *   | RematchCommand
 *   | EntropyCommand
 *   | ProposeCommand
 *   | VoteCommand
 *   | ChatCommand
 *   | NudgeCommand
 *   | WhyCommand
 *   | HintCommand
 *   | SettleCommand
 *   | SummariesCommand
 *   | LookingCommand
 *   | ComingCommand
 *   | PingCommand} Command
 */

export {};
