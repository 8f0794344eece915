"""One module for each verb, or each few verbs that belong together."""
