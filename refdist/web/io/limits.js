/** A longer line is skipped and reported. Pasted images are known to make lines of about 20 MB. */
export const MAX_LINE_MEGABYTES = 128;
