variable "text" {
  type    = string
  default = null
}

variable "count_of" {
  type    = number
  default = null
}

resource "demo_typed" "faulty" {
  normalized = "{a:1}"
  exact      = ""
  instant    = "2024-02-30T00:00:00Z"
  span       = "1d"
  instants   = ["2024-01-01T00:00:00Z", "noon", "dusk"]

  timeouts {
    create = "5"
    read   = "1h"
    update = "soon"
    delete = var.text
  }
}

resource "demo_typed" "fine" {
  normalized = " [1, {}] "
  exact      = var.text
  instant    = "2024-02-29T00:00:00.5+01:00"
  span       = "-1.5h"
}
