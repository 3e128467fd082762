resource "terraform_data" "later" {}

resource "demo_doc" "r0" {
  a = "{\"a\":2}"
  b = "{\"a\":1}"
  c = "[1,3,4,5]"
  d = "[]"
  e = "{}"
  f = null
  g = "plain"
  h = "{\"a\":[]}"
}

resource "demo_doc" "r1" {
  a = "{\"a\":1e3,\"b\":1.5,\"c\":null}"
  b = "{\"Statement\":[{\"Effect\":\"Deny\",\"Action\":\"a\"},{\"Sid\":\"\"}]}"
  c = "{\"a\":\"x\\nz\"}"
  d = "{\"a\":\"{\\\"b\\\":2}\"}"
  e = "{\"a b\":2,\"id\":\"x\",\"z\":1,\"1\":2}"
  f = " {\"a\":2}"
  g = "{\"a\":1}"
  h = terraform_data.later.id
}

resource "demo_doc" "r2" {
  a = "{\"a\":12345678901234567891,\"b\":0.10,\"c\":-0}"
  b = "{\"a\":2,\"b\":\"<&>\\u00e9\"}"
  c = "[{\"b\":2},{\"a\":2},[null]]"
  d = "{\"a\":1"
  e = "{\"a\":1}"
  f = "a\nb"
  g = "{\"a\":[]}"
  h = "[ ]"
}

resource "demo_doc" "r3" {
  a = "{\"a\":1}"
  b = ""
  c = sensitive(jsonencode({ a = false }))
  d = "[null,null]"
}
