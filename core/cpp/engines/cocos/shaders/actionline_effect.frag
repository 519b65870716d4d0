#version 310 es
precision highp float;

layout(location = COLOR0) in vec4 v_color;
layout(location = COLOR1) in vec4 v_flash;
layout(location = TEXCOORD0) in vec2 v_texCoord;
layout(location = TEXCOORD1) in float v_grey;

layout(binding = 0) uniform sampler2D u_tex0;

layout(location = SV_Target0) out vec4 FragColor;

void main() {
  vec4 tinted = v_color * texture(u_tex0, v_texCoord);
  vec3 greyed = mix(tinted.rgb, vec3(dot(tinted.rgb, vec3(0.3, 0.59, 0.11))), v_grey);
  FragColor = vec4(greyed * (1.0 - v_flash.a) + v_flash.rgb * tinted.a, tinted.a);
}
