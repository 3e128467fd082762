package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

type listenerResource struct{}

func (r *listenerResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_listener"
}

func (r *listenerResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"port": schema.Int64Attribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"tls": schema.SingleNestedBlock{
				Attributes: map[string]schema.Attribute{
					"certificate": schema.StringAttribute{Required: true},
				},
			},
		},
	}
}
