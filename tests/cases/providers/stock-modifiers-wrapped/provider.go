package provider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":    schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{unlessCase{stringplanmodifier.UseStateForUnknown()}}},
			"name":  schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{unlessCase{stringplanmodifier.RequiresReplace()}}},
			"label": schema.StringAttribute{Optional: true, Computed: true, Default: ownPath{}},
		},
	}
}

type unlessCase struct{ inner planmodifier.String }

func (unlessCase) Description(context.Context) string         { return "" }
func (unlessCase) MarkdownDescription(context.Context) string { return "" }

func (m unlessCase) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !strings.EqualFold(req.PlanValue.ValueString(), req.StateValue.ValueString()) {
		m.inner.PlanModifyString(ctx, req, resp)
	}
}

type ownPath struct{}

func (ownPath) Description(context.Context) string         { return "" }
func (ownPath) MarkdownDescription(context.Context) string { return "" }

func (m ownPath) DefaultString(ctx context.Context, req defaults.StringRequest, resp *defaults.StringResponse) {
	resp.PlanValue = types.StringValue(req.Path.String())
}
