/** The colour of each side (a team, or a lone player), shared by the waiting room and the table. */

export const HUES = [212, 12, 275, 32, 186, 330, 95, 245];
