package provider

import (
	"context"
	"math/big"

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
			"id":     schema.StringAttribute{Computed: true},
			"single": schema.Float32Attribute{Required: true},
			"double": schema.Float64Attribute{Required: true},
			"exact":  schema.NumberAttribute{Required: true},
			"list":   schema.ListAttribute{Required: true, ElementType: types.Float32Type},
		},
	}
}

func (r *vmResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var single float32
	var list []float32
	req.State.GetAttribute(ctx, path.Root("single"), &single)
	req.State.GetAttribute(ctx, path.Root("list"), &list)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("single"), single)...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("list"), list)...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("double"), 0.1)...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("exact"), big.NewFloat(0.1))...)
}
