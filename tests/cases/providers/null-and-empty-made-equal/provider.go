package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type vmResource struct{}

func (r *vmResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *vmResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":   schema.StringAttribute{Computed: true},
			"list": schema.ListAttribute{Optional: true, Computed: true, ElementType: types.StringType, PlanModifiers: []planmodifier.List{sameList{}}},
			"set":  schema.SetAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Set{sameSet{}}},
			"map":  schema.MapAttribute{Optional: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Map{sameMap{}}},
		},
	}
}

type sameList struct{}

func (sameList) Description(context.Context) string         { return "" }
func (sameList) MarkdownDescription(context.Context) string { return "" }

func (m sameList) PlanModifyList(ctx context.Context, req planmodifier.ListRequest, resp *planmodifier.ListResponse) {
	if len(req.ConfigValue.Elements()) == 0 && len(req.StateValue.Elements()) == 0 {
		resp.PlanValue = req.StateValue
	}
}

type sameSet struct{}

func (sameSet) Description(context.Context) string         { return "" }
func (sameSet) MarkdownDescription(context.Context) string { return "" }

func (m sameSet) PlanModifySet(ctx context.Context, req planmodifier.SetRequest, resp *planmodifier.SetResponse) {
	if len(req.ConfigValue.Elements()) == 0 && len(req.StateValue.Elements()) == 0 {
		resp.PlanValue = req.StateValue
	}
}

type sameMap struct{}

func (sameMap) Description(context.Context) string         { return "" }
func (sameMap) MarkdownDescription(context.Context) string { return "" }

func (m sameMap) PlanModifyMap(ctx context.Context, req planmodifier.MapRequest, resp *planmodifier.MapResponse) {
	if len(req.ConfigValue.Elements()) == 0 && len(req.StateValue.Elements()) == 0 {
		resp.PlanValue = req.StateValue
	}
}
