/** Shows that a paste may hold what context-report.js reads, without loading that. */
export const CONTEXT_MARKER =
  /Context Usage|(?:System ?prompt|System ?\/? ?tools|Messages|Free ?space)[ :|*]{1,6}\d/i;
