// The messages of crates/workbench, as types. docs/workbench.md explains them.

/**
 * @typedef {object} Wire
 * @property {"pin" | "ground" | "supply" | "link"} kind
 * @property {[component: string, terminal: string]} from
 * @property {[component: string, terminal: string]} to
 *
 * @typedef {[vendor: number, product: number]} UsbId
 * @typedef {{ protocol: "stk500v1" | "stk500v2", baud: number, room: number }} Bootloader
 * @typedef {{ kind: "avr", bootloaders: Bootloader[], part: string, signatures: number[][], page_size: number }} AvrUpload
 *
 * @typedef {object} Hardware What it takes to find a real board and to install on it.
 * @property {string} chip
 * @property {string} image The name of its file.
 * @property {number} room The most bytes that leave the bootloader and the saved settings alone.
 * @property {UsbId[]} usb_ids Those that only this board has.
 * @property {UsbId[]} bridge_ids Those of the USB chips that it, or a clone, may hide behind.
 * @property {boolean} resets_on_open
 * @property {AvrUpload | { kind: "esp" } | { kind: "icdi" } | { kind: "samba", offset: number }} upload
 *
 * @typedef {object} Board
 * @property {string} id
 * @property {string} title
 * @property {Hardware} hardware
 * @property {Wire[]} wires Those of the optional parts too.
 * @property {string[]} sockets
 * @property {[id: string, name: string][]} optional
 * @property {string[]} faults
 *
 * @typedef {object} Circuit
 * @property {string} name
 * @property {string} summary
 * @property {string} credit
 * @property {number} baud
 * @property {string[]} games
 * @property {[id: string, name: string][]} components
 * @property {Board[]} boards
 *
 * @typedef {Record<string, number[]>} DotFont Each letter's rows, five bits a row.
 * @typedef {{ machines: Circuit[], lookalikes: [UsbId, title: string][], font: DotFont, largest_file: number }} Catalog
 *
 * @typedef {{ is_sketch: boolean, flash: string }} CheckedImage Its bytes from address 0 on, in base 64.
 *
 * @typedef {"machine" | "board" | "game" | "level" | "from" | "mode" | "position" | "seed" | "wires" | "pins" | "fit"} LinkField
 * @typedef {Partial<Record<LinkField, string>>} Link
 *
 * @typedef {object} Kept What brings a machine back after a reload.
 * @property {number} version
 * @property {string} storage
 * @property {string} game
 * @property {string} mode
 * @property {string} position
 * @property {number | null} seed
 * @property {string} [wires]
 * @property {string[]} [other_parts]
 * @property {string[]} [fitted]
 *
 * @typedef {object} MovedWire One that is not on the guide's pin, or not on the pin that the firmware uses.
 * @property {string} part
 * @property {string} terminal
 * @property {string} guide Its pin in the build guide.
 * @property {string} pin Where it is now.
 * @property {string} expected The pin that the firmware uses for it.
 * @property {string | null} setting The console line that matches it, if its pin is a setting.
 *
 * @typedef {object} Wiring
 * @property {MovedWire[]} moved
 * @property {string | null} refusal Why the settings cannot match the wires.
 * @property {string} wires As in a link.
 * @property {string} pins As in a link.
 *
 * @typedef {"x" | "o"} Side `x` opened.
 * @typedef {{ column: number, row: number }} Cell From 0 at the top left.
 *
 * @typedef {object} Game All that follows from the console's lines for programs, on any machine.
 * @property {string} name
 * @property {string} mode
 * @property {number} level
 * @property {boolean} auto
 * @property {string} waiting The `state` line's word for what the machine waits for.
 *   With a sketch it is `unknown`, and the game is only a `Position` with no legal move.
 * @property {number | null} disc Which disc the robot asks about, from 1.
 * @property {string | null} cause What its optional parts have noticed.
 * @property {[wins: number, losses: number, draws: number] | null} tally
 * @property {string[]} moves A pass is `xx`.
 * @property {string} position
 * @property {string[]} cells The rows from the top, of `x`, `o` and `.`.
 * @property {Side} turn
 * @property {Side[]} computer The sides that it plays.
 * @property {(Cell & { name: string })[]} legal
 * @property {Cell | null} last
 * @property {[Cell, Cell][]} lines The ends of each winning line.
 * @property {Side | "draw" | null} result
 * @property {string | null} hint
 * @property {string | null} error
 *
 * @typedef {Pick<Game, "name" | "moves" | "cells" | "turn" | "legal" | "last" | "lines" | "result"> & Partial<Pick<Game, "hint" | "disc">>} Position
 *   What a board shows, with no machine involved.
 *
 * @typedef {object} Thought
 * @property {string} move
 * @property {number} depth
 * @property {number} nodes
 * @property {number} score
 * @property {boolean} exact
 * @property {string | null} rule
 * @property {number} time_ms
 *
 * @typedef {{ x: number, y: number, width: number, rgb565: string }} Patch High byte first, in base 64.
 *
 * @typedef {object} Frame
 * @property {number} time_ms
 * @property {"off" | "crashed" | "preparing" | "starting" | "running"} phase
 * @property {string | null} crash Why the chip has stopped.
 * @property {"waiting" | "working" | "thinking"} activity
 * @property {Record<string, any>} parts Each part model has a view of its own shape.
 * @property {Patch | null} pixels What has changed on the screen.
 * @property {string[]} cells
 * @property {string[]} fitted The optional parts that are there.
 * @property {string[] | null} lcd
 * @property {string} serial
 * @property {number} baud
 * @property {[nanos: number, text: string][]} trace
 * @property {string[]} violations
 * @property {string[]} warnings
 * @property {string | null} notice
 * @property {Game} game
 * @property {boolean} typing The machine has yet to answer a line.
 * @property {boolean} parts_differ The parts have long shown something other than the game.
 * @property {string[]} report What the last self-test or calibration printed.
 * @property {Wiring} wiring
 * @property {string[]} other_parts The faults that have swapped a part for another make.
 * @property {number} seed
 * @property {Kept | null} keep Only when it has changed.
 * @property {Thought | null} thought
 *
 * @typedef {{ name: string, value: string, words?: string[], min?: number, max?: number, pin?: true }} Setting
 *
 * @typedef {object} HeardLine
 * @property {"greeting" | "level" | "setting" | "error" | "state" | "event" | "prose"} kind
 * @property {string} text
 * @property {string} [machine] In a greeting.
 * @property {string} [cause] In an error.
 *
 * @typedef {object} Heard A real board's new lines, and all that it has said since its greeting.
 * @property {HeardLine[]} lines
 * @property {Game | null} game
 * @property {Setting[]} settings
 * @property {string[]} report
 *
 * @typedef {object} Offer What a real board needs to get a simulated machine's wiring.
 * @property {{ setting: string, from: string, to: string }[]} moves
 * @property {string[]} lines In an order in which no pin is taken.
 *
 * @typedef {{ result: "win" | "draw" | "loss", label: string }} Verdict The label is as `wins in 7` or `+4`.
 * @typedef {Record<string, Verdict>} Verdicts By the move's name.
 *
 * @typedef {object} Step A position of a game under review.
 * @property {Position} board
 * @property {string | null} position The moves that lead to it, unless the game began from a board.
 * @property {string | null} move What was played in it. The last step has none.
 *
 * @typedef {object} GameRecord One game of a text, as far as it could be read.
 * @property {number} games How many the text holds.
 * @property {Step[]} steps
 * @property {string | null} damage
 * @property {string[]} notes
 * @property {string | null} fits A game in which the text would have no damage.
 *
 * @typedef {object} JudgedMove
 * @property {number} lead The score after it, for `x`.
 * @property {boolean} exact
 * @property {Verdict} played
 * @property {string} best
 * @property {Verdict} best_verdict
 * @property {string} comparison
 * @property {string | null} mistake
 * @property {string | null} mark
 *
 * @typedef {object} Scores What a review has found so far.
 * @property {(JudgedMove | null)[]} moves
 * @property {number | null} lost_at The index of the move that lost.
 * @property {string | null} verdict
 * @property {boolean} done
 */

export {};
