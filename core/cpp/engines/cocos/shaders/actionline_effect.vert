#version 310 es
// For Axmol. Those of cocos2d-x are in backend_cocos2dx.cpp, and must agree with these.

layout(location = POSITION) in vec4 a_position;
layout(location = TEXCOORD0) in vec2 a_texCoord;
layout(location = COLOR0) in vec4 a_color;

layout(location = COLOR0) out vec4 v_color;
layout(location = COLOR1) out vec4 v_flash;
layout(location = TEXCOORD0) out vec2 v_texCoord;
layout(location = TEXCOORD1) out float v_grey;

layout(std140) uniform vs_ub {
  mat4 u_MVPMatrix;
  vec4 u_levels;
  vec4 u_flashColor;
};

void main() {
  gl_Position = u_MVPMatrix * a_position;
  vec2 levels = u_levels.xy + u_levels.z * floor(a_texCoord) / 255.0;
  v_color = a_color;
  v_texCoord = mix(a_texCoord, fract(a_texCoord) * 2.0 - 0.5, u_levels.z);
  v_flash = vec4(u_flashColor.rgb, 1.0) * levels.x;
  v_grey = levels.y;
}
