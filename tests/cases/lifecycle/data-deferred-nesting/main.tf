resource "terraform_data" "later" {
  input = { k = "a" }
}

data "demo_tree" "x" {
  one = { k = terraform_data.later.id }
  list = [{ k = "a" }, terraform_data.later.output]
  set = [{ k = "a" }, { k = "b", o = "x" }]
  map = { a = { k = "a" } }
  lb {
    k = "a"
  }
  sb {
    k = "a"
  }
  ob {
    k = "a"
  }
}

data "demo_tree" "bare" {
  depends_on = [terraform_data.later]
}

data "demo_tree" "unknown" {
  one = terraform_data.later.output
  set = [terraform_data.later.output]
  map = { a = terraform_data.later.output }
  list = [null]
  dynamic "lb" {
    for_each = terraform_data.later.output
    content {
      k = "a"
    }
  }
}
