resource "terraform_data" "new" {
  input = "a"
}

resource "terraform_data" "same" {
  input = "a"
}

resource "terraform_data" "shrunk" {
  count = 0
}

locals {
  known = terraform_data.new.input
}

data "demo_echo" "constant" {
  input = "a"
}

data "demo_echo" "settled" {
  input = terraform_data.same.output
  depends_on = [terraform_data.same]
}

data "demo_echo" "direct" {
  input = terraform_data.new.input
}

data "demo_echo" "through_local" {
  input = local.known
}

data "demo_echo" "depends" {
  depends_on = [terraform_data.new]
}

data "demo_echo" "depends_on_local" {
  depends_on = [local.known]
}

data "demo_echo" "depends_on_destroy" {
  depends_on = [terraform_data.shrunk]
}

data "demo_echo" "after_deferred" {
  depends_on = [data.demo_echo.depends]
}

data "demo_echo" "reads_deferred" {
  input = data.demo_echo.direct.input
}

data "demo_echo" "counted" {
  count = length(terraform_data.new.input)
}

data "demo_echo" "secret" {
  input = sensitive(terraform_data.new.id)
}

data "demo_echo" "guarded" {
  input = local.known
  lifecycle {
    postcondition {
      condition = self.result != ""
      error_message = "Empty."
    }
  }
}

output "results" {
  value = { constant = data.demo_echo.constant, settled = data.demo_echo.settled.result, through_local = data.demo_echo.through_local.result, counted = data.demo_echo.counted[*].result }
}
