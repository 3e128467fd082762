package provider

import (
	"context"
	"sort"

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

func (r *bagResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var list []string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("list"), &list)...)
	sort.Strings(list)
	resp.State.SetAttribute(ctx, path.Root("list"), list)
	resp.State.SetAttribute(ctx, path.Root("tags"), map[string]string{})
	resp.State.SetAttribute(ctx, path.Root("set"), []string{})
}
