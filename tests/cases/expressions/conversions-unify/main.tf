output "mixed" {
  value = [true ? 1 : "a", true ? [1] : ["a", "b"], true ? { a = 1 } : { b = "x" }, true ? { a = 1, b = [] } : { a = "x", b = ["y"] }, true ? [] : toset(["a"]), true ? null : { a = 1 }, false ? {} : { a = { b = 1 }, c = { d = "x" } }]
}

output "lists" {
  value = [tolist([1, "a", null]), toset([{ a = 1 }, { a = "1" }]), tomap({ a = [1], b = ["x", true] }), concat(tolist([1]), tolist(["a"])), concat([1], tolist(["a"])), merge(tomap({ a = 1 }), tomap({ b = "x" })), tolist([{}, { a = 1 }])]
}

output "equal" {
  value = [[1] == tolist([1]), {} == tomap({}), 1 == "1", toset([1]) == toset([1.0]), null == tostring(null), [null] == [null]]
}
