variable "text" {
  type    = string
  default = null
}

variable "count_of" {
  type    = number
  default = null
}

resource "demo_values" "absent" {
  label = "absent"

}

resource "demo_values" "unknown" {
  label   = "unknown"
  text    = var.text
  int64   = var.count_of
  float64 = var.count_of
  number  = var.count_of
}

resource "demo_values" "low" {
  label   = "low"
  text    = "a"
  flag    = false
  int32   = 0
  int64   = 0
  float32 = 0
  float64 = 0
  number  = 0
}

resource "demo_values" "least" {
  label   = "least"
  text    = "ab"
  flag    = true
  int32   = 1
  int64   = 1
  float32 = 0.1
  float64 = 0.1
  number  = 0.1
}

resource "demo_values" "most" {
  label   = "most"
  text    = "éé"
  int32   = 5
  int64   = 5
  float32 = 0.5
  float64 = 0.5
  number  = 0.5
}

resource "demo_values" "high" {
  label   = "high"
  text    = "abc1"
  int32   = 6
  int64   = 6
  float32 = 2
  float64 = 2
  number  = 2
}
