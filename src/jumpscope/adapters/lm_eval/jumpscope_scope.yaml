task: jumpscope_scope
tag: jumpscope
class: !function jumpscope.adapters.lm_eval.task.ScopeTask
metadata:
  version: 1
  # Options of `jumpscope run scope`, such as {subset: vertical, samples: 1}.
  scope: {}
