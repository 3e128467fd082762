package provider

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":    schema.StringAttribute{Computed: true},
			"name":  schema.StringAttribute{Required: true},
			"size":  schema.Int64Attribute{Optional: true, Computed: true},
			"zones": schema.ListAttribute{Computed: true, ElementType: types.StringType},
		},
	}
}

func (r *vmResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	for name, attribute := range req.Plan.Schema.GetAttributes() {
		if !attribute.IsComputed() || attribute.IsOptional() {
			continue
		}
		var prior attr.Value
		resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root(name), &prior)...)
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root(name), prior)...)
	}
	sizeType, _ := req.Plan.Schema.TypeAtPath(ctx, path.Root("size"))
	zones, _ := req.Plan.Schema.AttributeAtPath(ctx, path.Root("zones"))
	resp.Diagnostics.AddWarning("Seen", fmt.Sprintf("%s %s", sizeType, zones.GetType()))
}
