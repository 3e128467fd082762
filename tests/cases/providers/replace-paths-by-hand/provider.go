package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type bagResource struct{}

func (r *bagResource) Metadata(ctx context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_bag"
}

func (r *bagResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"list":    schema.ListAttribute{Optional: true, ElementType: types.StringType},
			"set":     schema.SetAttribute{Optional: true, ElementType: types.StringType},
			"tags":    schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"labels":  schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"any":     schema.DynamicAttribute{Optional: true},
			"numbers": schema.ListAttribute{Optional: true, ElementType: types.NumberType},
			"grid":    schema.ListAttribute{Optional: true, ElementType: types.ListType{ElemType: types.StringType}},
		},
	}
}

func (r *bagResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	resp.RequiresReplace = path.Paths{
		path.Root("list").AtListIndex(0),
		path.Root("list").AtListIndex(1),
		path.Root("list").AtListIndex(2),
		path.Root("set").AtSetValue(types.StringValue("b")),
		path.Root("tags").AtMapKey("a"),
		path.Root("tags").AtMapKey("gone"),
		path.Root("any").AtName("k"),
		path.Root("grid").AtListIndex(0).AtListIndex(0),
	}
}
