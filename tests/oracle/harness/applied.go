package harness

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// returned holds applied.json by resource type, since a provider is never told a resource's address.
var returned = sync.OnceValue(func() map[string]map[string]json.RawMessage {
	text, err := os.ReadFile("applied.json")
	check(err)
	var byAddress map[string]map[string]json.RawMessage
	check(json.Unmarshal(text, &byAddress))
	byType := map[string]map[string]json.RawMessage{}
	for address, attributes := range byAddress {
		typeName, _, _ := strings.Cut(address, ".")
		byType[typeName] = attributes
	}
	return byType
})

// Apply stands for Create and Update: it returns the plan, with the top-level attributes of applied.json in their place.
func Apply(ctx context.Context, r resource.Resource, plan tftypes.Value) tftypes.Value {
	var metadata resource.MetadataResponse
	r.Metadata(ctx, resource.MetadataRequest{ProviderTypeName: providerName}, &metadata)

	var planned map[string]tftypes.Value
	check(plan.As(&planned))
	applied := maps.Clone(planned)
	object := plan.Type().(tftypes.Object)
	for name, text := range returned()[metadata.TypeName] {
		value, err := tftypes.ValueFromJSONWithOpts(text, object.AttributeTypes[name], tftypes.ValueFromJSONOpts{})
		check(err)
		applied[name] = value
	}
	return tftypes.NewValue(object, applied)
}
