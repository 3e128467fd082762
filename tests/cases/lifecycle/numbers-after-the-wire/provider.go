package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
)

type sumResource struct{}

func (r *sumResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_sum"
}

func (r *sumResource) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"whole": schema.Int64Attribute{Required: true},
			"half":  schema.Float64Attribute{Required: true},
			"tenth": schema.Float64Attribute{Required: true},
			"big":   schema.NumberAttribute{Required: true},
			"three": schema.Int64Attribute{Computed: true, Default: int64default.StaticInt64(3)},
		},
	}
}
