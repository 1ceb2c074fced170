name: A figure does not match its source
description: The site shows a value, population, date or place that the publication does not.
title: "Mismatch: "
body:
  - type: input
    id: figure
    attributes:
      label: Which figure?
      description: Its link or its id. "Copy link" beside the figure gives it.
    validations:
      required: true
  - type: textarea
    id: site
    attributes:
      label: What does the site say?
    validations:
      required: true
  - type: textarea
    id: source
    attributes:
      label: What does the source say?
      description: Quote it as it is printed.
    validations:
      required: true
  - type: textarea
    id: where
    attributes:
      label: Where did you read that?
      description: The link that you opened, its version, and the table, figure or page.
    validations:
      required: true
