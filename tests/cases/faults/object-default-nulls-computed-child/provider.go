package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type server struct{}

func (*server) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "demo_server"
}

func (*server) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
		"name": schema.StringAttribute{Required: true},
		"settings": schema.SingleNestedAttribute{Optional: true, Computed: true, Default: objectdefault.StaticValue(types.ObjectValueMust(map[string]attr.Type{"a": types.StringType, "b": types.StringType}, map[string]attr.Value{"a": types.StringValue("x"), "b": types.StringNull()})), Attributes: map[string]schema.Attribute{
			"a": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("x")},
			"b": schema.StringAttribute{Computed: true},
		}},
	}}
}
