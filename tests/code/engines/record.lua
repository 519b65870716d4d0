-- Plays the cases that standard input returns, and prints what each did as a line of JSON. See lua.ts.
dofile((arg[0]:gsub("record%.lua$", "cc.lua")))

local function json(value)
    if type(value) == "string" then
        return '"' .. value:gsub('[%c"\\]', function(sign) return ("\\u%04x"):format(sign:byte()) end) .. '"'
    end
    if type(value) ~= "table" then return value ~= value and '"NaN"' or tostring(value) end
    local parts, isList = {}, value[1] ~= nil or not next(value)
    for key, each in pairs(value) do
        parts[isList and key or #parts + 1] = (isList and "" or json(key) .. ":") .. json(each)
    end
    return (isList and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

local function record(case)
    cc.reset()
    local nodes, ids, poses, events, samples, tick = {}, {}, {}, {}, {}, 0
    for _, each in ipairs(case.nodes) do
        local node = cc.Sprite:create(each.pose)
        nodes[each.id], ids[node], poses[each.id] = node, each.id, each.pose
        if each.parent then nodes[each.parent]:addChild(node) end
    end
    local listeners = {
        onEvent = function(event, target) table.insert(events, { event = event, target = ids[target], tick = tick }) end,
        onSound = function() table.insert(events, { event = "sound", tick = tick }) end,
        onTween = function(property, target, value) target.pose[property] = value end,
    }
    local args = {}
    for index, name in ipairs(case.names) do args[index] = nodes[name] or listeners[name] end
    select(2, next(assert(loadstring(case.code, "written"))()))(unpack(args))
    for index, due in ipairs(case.ticks) do
        while tick < due do
            tick = tick + 1
            cc.tick(case.dt)
        end
        samples[index] = json(poses)
    end
    return ('{"poses":[%s],"events":%s}'):format(table.concat(samples, ","), json(events))
end

for _, case in ipairs(assert(loadstring(io.read("*a")))()) do
    local isFine, result = pcall(record, case)
    print(isFine and result or json({ error = result }))
end
