task: jumpscope_jump
tag: jumpscope
class: !function jumpscope.adapters.lm_eval.task.JumpTask
metadata:
  version: 1
  # Options of `jumpscope run jump`, such as {level: 2, count: 20}.
  jump: {}
