package provider

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"out":  schema.DynamicAttribute{Computed: true, PlanModifiers: []planmodifier.Dynamic{report{}}},
			"kept": schema.DynamicAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.Dynamic{dynamicplanmodifier.UseStateForUnknown(), report{}}},
			"key":  schema.DynamicAttribute{Optional: true, PlanModifiers: []planmodifier.Dynamic{dynamicplanmodifier.RequiresReplaceIfConfigured(), report{}}},
		},
	}
}

type report struct{}

func (report) Description(context.Context) string         { return "" }
func (report) MarkdownDescription(context.Context) string { return "" }

func (m report) PlanModifyDynamic(ctx context.Context, req planmodifier.DynamicRequest, resp *planmodifier.DynamicResponse) {
	resp.Diagnostics.AddWarning("Seen", fmt.Sprintf("%s: %s %s %s, unknown %t %t", req.Path, req.ConfigValue, req.StateValue, req.PlanValue, req.PlanValue.IsUnknown(), req.PlanValue.IsUnderlyingValueUnknown()))
}
