-- As much of cocos2d-x's Lua binding as written code uses. It is not the engine, but keeps the habits of 3.17.2 that
-- the writer works around: an action of no duration lasts a moment, a Spawn starts all its parts before any acts,
-- a RepeatForever or a Speed plays only by itself, and a colour's levels are bytes.
cc = {}

local MOMENT = 1e-6

local function class(parent)
    local new = setmetatable({}, { __index = parent })
    new.__index = new
    return new
end

--- Makes `cc[name]:create(...)`, which takes exactly `count` arguments if that is given.
local function define(name, parent, count, init)
    local kind = class(parent)
    function kind.create(_, ...)
        assert(not count or select("#", ...) == count, name .. ":create has the wrong number of arguments")
        local made = setmetatable({}, kind)
        return init(made, ...) or made
    end
    cc[name] = kind
    return kind
end

local function mix(from, to, t) return from + (to - from) * t end
local function whole(value) return value < 0 and math.ceil(value) or math.floor(value) end
local function byte(value) return whole(value) % 256 end
local function cubic(a, b, c, d, t) return (1 - t) ^ 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t ^ 3 * d end

function cc.p(x, y) return { x = x + 0, y = y + 0 } end
function cc.c3b(r, g, b) return { r = r + 0, g = g + 0, b = b + 0 } end

-- Nodes

local running, scheduled = {}, {}

local Node = define("Sprite", nil, nil, function(node, pose)
    node.pose, node.children, node.references = pose or {}, {}, 1
end)

for method, field in pairs({
    PositionX = "x", PositionY = "y", Rotation = "rotation", ScaleX = "scaleX", ScaleY = "scaleY", SkewX = "skewX",
    SkewY = "skewY", Opacity = "opacity", Visible = "visible", FlippedX = "flipX", FlippedY = "flipY",
    SpriteFrame = "frame", String = "text", LocalZOrder = "drawOrder", Percentage = "percentage",
}) do
    Node["get" .. method] = function(node) return node.pose[field] end
    Node["set" .. method] = function(node, value)
        assert(value ~= nil, "set" .. method .. " needs a value")
        node.pose[field] = value
    end
end

function Node:setPosition(x, y) self.pose.x, self.pose.y = x + 0, y + 0 end
function Node:setScale(x, y) self.pose.scaleX, self.pose.scaleY = x, y or x end
function Node:setOpacity(level) self.pose.opacity = byte(level) end
function Node:getColor() return cc.c3b(self.pose.r, self.pose.g, self.pose.b) end
function Node:setColor(c) self.pose.r, self.pose.g, self.pose.b = byte(c.r), byte(c.g), byte(c.b) end
function Node:setPercentage(level) self.pose.percentage = math.max(0, math.min(level, 100)) end
function Node:setCascadeOpacityEnabled() end
function Node:setCascadeColorEnabled() end
function Node:getReferenceCount() return self.references end
function Node:addChild(child) table.insert(self.children, child) end
function Node:scheduleUpdateWithPriorityLua(update) table.insert(scheduled, { node = self, update = update }) end

function Node:runAction(action)
    table.insert(running, { node = self, action = action })
    action:start(self)
end

function Node:cleanup()
    for _, list in ipairs({ running, scheduled }) do
        for _, entry in ipairs(list) do entry.isOver = entry.isOver or entry.node == self end
    end
    for _, child in ipairs(self.children) do child:cleanup() end
end

define("ProgressTimer", Node, 1, function() return Node:create({ percentage = 0 }) end)

-- A frame is its name.
cc.SpriteFrameCache = { getInstance = function(self) return self end, getSpriteFrame = function(_, name) return name end }

local function release(action)
    if action.forced then action.forced.references = action.forced.references - 1 end
    for _, part in ipairs(action) do release(part) end
end

function cc.tick(dt)
    local index = 1
    while running[index] do
        local entry = running[index]
        if not entry.isOver then entry.action:step(dt) end
        if entry.isOver or entry.action:isDone() then
            if not entry.isOver then entry.action:stop() end
            release(table.remove(running, index).action)
        else
            index = index + 1
        end
    end
    for _, entry in ipairs(scheduled) do
        if not entry.isOver then entry.update(dt) end
    end
end

function cc.reset() running, scheduled = {}, {} end

-- Actions. One that holds others has them at its indices.

local Action = class()
Action.duration = 0

function Action:lasts(duration) self.duration = math.max(duration, MOMENT) end
function Action:isDone() return self.done end
function Action:begin() for _, part in ipairs(self) do part:start(self.forced or self.node) end end
function Action:stop() for _, part in ipairs(self) do part:stop() end end
function Action:update() end

function Action:start(node)
    self.node, self.elapsed, self.done = node, nil, false
    self:begin(node.pose)
end

function Action:step(dt)
    self.elapsed = self.elapsed and self.elapsed + dt or MOMENT
    self:update(math.min(1, self.elapsed / self.duration))
    self.done = self.elapsed >= self.duration
end

local function instant(name, count, act)
    define(name, Action, count, function(action, value) action.value = value end).update = function(action)
        action.done = true
        act(action.node, action.value)
    end
end

instant("CallFunc", 1, function(node, callback) callback(node) end)
instant("Show", 0, function(node) node:setVisible(true) end)
instant("Hide", 0, function(node) node:setVisible(false) end)
instant("ToggleVisibility", 0, function(node) node:setVisible(not node.pose.visible) end)
instant("FlipX", 1, Node.setFlippedX)
instant("FlipY", 1, Node.setFlippedY)
instant("Place", 1, function(node, point) node:setPosition(point.x, point.y) end)
instant("RemoveSelf", 0, function(node)
    node.pose.removed = true
    node:cleanup()
end)

--- `prepare(node, pose, ...)` runs as the action starts, and returns its update and perhaps its stop.
local function timed(name, count, prepare)
    local kind = define(name, Action, count, function(action, duration, ...)
        action:lasts(duration)
        action.args = { ... }
    end)
    function kind:begin(pose)
        local update, stop = prepare(self.node, pose, unpack(self.args))
        self.update = function(_, t) update(t) end
        self.stop = stop
    end
end

timed("DelayTime", 1, function() return function() end end)

--- Moves add up, since each applies only what it has gained since its last update.
local function moving(name, count, valueAt)
    for suffix, isTo in pairs({ By = false, To = true }) do
        timed(name .. suffix, count, function(_, pose, a, b, c)
            local start = isTo and cc.p(pose.x, pose.y) or cc.p(0, 0)
            local last = cc.p(start.x, start.y)
            return function(t)
                for axis in pairs(start) do
                    local value = valueAt(start[axis], axis, t, a, b, c)
                    pose[axis], last[axis] = pose[axis] + value - last[axis], value
                end
            end
        end)
    end
end

local function spline(_, axis, t, points, tension)
    local index = whole(t * (#points - 1))
    local s = t * (#points - 1) - index
    local function at(step) return points[math.max(1, math.min(index + step, #points))][axis] end
    local pull = (1 - (tension or 0.5)) / 6
    return cubic(at(1), at(1) + pull * (at(2) - at(0)), at(2) - pull * (at(3) - at(1)), at(2), s)
end

moving("Move", 2, function(start, axis, t, goal) return mix(start, goal[axis], t) end)
moving("Bezier", 2, function(start, axis, t, p) return cubic(start, p[1][axis], p[2][axis], p[3][axis], t) end)
moving("CatmullRom", 2, spline)
moving("CardinalSpline", 3, spline)
cc.CardinalSplineTo = nil -- Not every release of the binding can create one.
moving("Jump", 4, function(start, axis, t, goal, height, jumps)
    local hop = math.fmod(t * jumps, 1)
    return mix(start, goal[axis], t) + (axis == "y" and 4 * height * hop * (1 - hop) or 0)
end)

--- `ends(value, given, field)` says where each of `fields` goes from and to. `defaults` stand in for arguments.
local function straight(name, count, fields, ends, defaults)
    timed(name, count, function(_, pose, ...)
        local given, ranges = defaults or { ... }, {}
        for index, field in ipairs(fields) do ranges[field] = { ends(pose[field], given[index] or given[1], field) } end
        return function(t)
            for field, range in pairs(ranges) do
                local value = mix(range[1], range[2], t)
                pose[field] = (field == "opacity" or #field == 1) and byte(value) or value
            end
        end
    end)
end

local WRAPS = { rotation = 360, skewX = 180, skewY = 360 }

local function to(value, goal) return value, goal end
local function by(value, offset) return value, value + offset end
local function shortWay(value, goal, field)
    local start = math.fmod(value, WRAPS[field])
    return start, goal - (goal - start > 180 and 360 or goal - start < -180 and -360 or 0)
end

straight("RotateTo", 2, { "rotation" }, shortWay)
straight("RotateBy", 2, { "rotation" }, by)
straight("SkewTo", 3, { "skewX", "skewY" }, shortWay)
straight("SkewBy", 3, { "skewX", "skewY" }, function(value, offset, field) return by(math.fmod(value, WRAPS[field]), offset) end)
straight("ScaleTo", nil, { "scaleX", "scaleY" }, to)
straight("ScaleBy", nil, { "scaleX", "scaleY" }, function(value, factor) return value, value * factor end)
straight("FadeTo", 2, { "opacity" }, to)
straight("FadeIn", 1, { "opacity" }, to, { 255 })
straight("FadeOut", 1, { "opacity" }, to, { 0 })
straight("TintTo", 4, { "r", "g", "b" }, to)
straight("TintBy", 4, { "r", "g", "b" }, by)
straight("ProgressTo", 2, { "percentage" }, to)

timed("ProgressFromTo", 3, function(node, _, from, goal) return function(t) node:setPercentage(mix(from, goal, t)) end end)

timed("Blink", 2, function(node, pose, times)
    local before = pose.visible
    return function(t) node:setVisible(math.fmod(t * times, 1) > 0.5) end, function() node:setVisible(before) end
end)

define("AnimationFrame", nil, 3, function(entry, frame, units) entry.frame, entry.units = frame, units end)

local Animation = define("Animation", nil, 3, function(animation, frames, delay, loops)
    animation.frames, animation.delay, animation.loops, animation.units = frames, delay, loops, 0
    for _, entry in ipairs(frames) do animation.units = animation.units + entry.units end
end)

function Animation:createWithSpriteFrames(frames, delay, loops)
    local entries = {}
    for index, frame in ipairs(frames) do entries[index] = cc.AnimationFrame:create(frame, 1, {}) end
    return Animation:create(entries, delay, loops or 1)
end

function Animation:setRestoreOriginalFrame(restores) self.restores = restores end

timed("Reel", 2, function(node, pose, animation)
    local before = pose.frame
    return function(t)
        local left = (t < 1 and math.fmod(t * animation.loops, 1) or 1) * animation.units
        for _, entry in ipairs(animation.frames) do
            if left >= 0 then node:setSpriteFrame(entry.frame) end
            left = left - entry.units
        end
    end, function() pose.frame = animation.restores and before or not animation.restores and pose.frame or nil end
end)

local Reel = cc.Reel
cc.Reel = nil
define("Animate", nil, 1, function(_, each) return Reel:create(each.units * each.delay * each.loops, each) end)

-- Containers. Sequences and Spawns are nested pairs.

local function paired(name, join)
    return define(name, Action, nil, function(pair, ...)
        local parts = getmetatable((...)) and { ... } or ...
        assert(#parts > 0, name .. " needs actions")
        local last = #parts > 1 and parts[#parts] or setmetatable({}, Action)
        pair[1], pair[2] = #parts > 2 and cc[name]:create({ unpack(parts, 1, #parts - 1) }) or parts[1], last
        join(pair)
    end)
end

local Sequence = paired("Sequence", function(pair) pair:lasts(pair[1].duration + pair[2].duration) end)

function Sequence:begin() self.current = nil end
function Sequence:stop() if self.current then self[self.current]:stop() end end

function Sequence:update(t)
    local split = self[1].duration / self.duration
    local index = t < split and 1 or 2
    if index == 2 and not self.current then self[1]:start(self.node) end
    if index ~= (self.current or 1) then
        self[3 - index]:update(index - 1)
        self[3 - index]:stop()
    end
    if index ~= self.current then self[index]:start(self.node) elseif self[index]:isDone() then return end
    self.current = index
    self[index]:update(index == 1 and (split > 0 and t / split or 1) or split < 1 and (t - split) / (1 - split) or 1)
end

local Spawn = paired("Spawn", function(pair)
    local longest = math.max(pair[1].duration, pair[2].duration)
    for index, part in ipairs(pair) do
        if part.duration < longest then pair[index] = Sequence:create(part, cc.DelayTime:create(longest - part.duration)) end
    end
    pair:lasts(longest)
end)

function Spawn:update(t) for _, part in ipairs(self) do part:update(t) end end

local Repeat = define("Repeat", Action, 2, function(loop, inner, times)
    loop[1], loop.times = inner, times
    loop:lasts(inner.duration * times)
end)

function Repeat:begin()
    self.laps = 0
    Action.begin(self)
end

function Repeat:isDone() return self.laps == self.times end

function Repeat:update(t)
    local inner = self[1]
    while t * self.times >= self.laps + 1 and self.laps < self.times do
        inner:update(1)
        inner:stop()
        inner:start(self.node)
        self.laps = self.laps + 1
    end
    if self.laps < self.times then inner:update(math.fmod(t * self.times, 1)) end
end

local RepeatForever = define("RepeatForever", Action, 1, function(loop, inner)
    assert(inner.duration > 0, "RepeatForever needs an ActionInterval")
    loop[1] = inner
end)

function RepeatForever:step(dt)
    local inner = self[1]
    inner:step(dt)
    if not inner:isDone() then return end
    local extra = math.fmod(math.max(0, inner.elapsed - inner.duration), inner.duration)
    inner:start(self.node)
    inner:step(0)
    inner:step(extra)
end

local Speed = define("Speed", Action, 2, function(action, inner, speed) action[1], action.speed = inner, speed end)

function Speed:step(dt) self[1]:step(dt * self.speed) end
function Speed:isDone() return self[1]:isDone() end

define("TargetedAction", Action, 2, function(action, node, inner)
    action[1], action.forced, node.references = inner, node, node.references + 1
    action:lasts(inner.duration)
end).update = function(action, t) action[1]:update(t) end

-- Eases

local function easing(name, curve)
    local kind = define("Ease" .. name, Action, nil, function(action, inner, setting)
        assert(inner.duration > 0, "an ease needs an ActionInterval")
        action[1], action.setting = inner, setting
        action:lasts(inner.duration)
    end)
    function kind:update(t) self[1]:update((t == 0 or t == 1) and t or curve(t, self.setting)) end
    return kind
end

local function bounce(t)
    local x = 2.75 * (1 - t)
    if x < 1 then return 1 - x ^ 2 end
    return x < 2 and 0.25 - (x - 1.5) ^ 2 or x < 2.5 and 0.0625 - (x - 2.25) ^ 2 or 0.015625 - (x - 2.625) ^ 2
end

local function power(exponent) return function(t, rate) return t ^ (exponent or rate) end end
local function back(pull) return function(t) return t * t * ((pull + 1) * t - pull) end end

for family, curve in pairs({
    [""] = power(), QuadraticAction = power(2), CubicAction = power(3), QuarticAction = power(4), QuinticAction = power(5),
    Sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
    Exponential = function(t) return 2 ^ (10 * t - 10) end,
    CircleAction = function(t) return 1 - math.sqrt(1 - t * t) end,
    Elastic = function(t, period) return 2 ^ (10 * t - 10) * math.cos(2 * math.pi * (t - 1) / (period or 0.3)) end,
    Back = back(1.70158),
    Bounce = bounce,
}) do
    local half = family == "Back" and back(1.70158 * 1.525) or curve
    easing(family .. "In", curve)
    easing(family .. "Out", function(t, setting) return 1 - curve(1 - t, setting) end)
    easing(family .. "InOut", function(t, s) return t < 0.5 and half(2 * t, s) / 2 or 1 - half(2 - 2 * t, s) / 2 end)
end

easing("Out", function(t, rate) return t ^ (1 / rate) end)
easing("BezierAction", function(t, p) return cubic(p[1], p[2], p[3], p[4], t) end).setBezierParamer = function(action, ...)
    action.setting = { ... }
end
