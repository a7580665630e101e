# The Godot plugin. It runs in the example's project, with the samples in it.
extends SceneTree

const QkCore = preload("res://QkCore.gdns")
var failures = 0

func expect(actual, expected):
	if typeof(actual) != typeof(expected) or actual != expected:
		printerr("got ", actual, ", not ", expected)
		failures += 1

func open_world():
	var core = QkCore.new()
	expect(core.mount("pak0.pak"), 0)
	expect(core.open("default.cfg").get_content(), "echo The Cellar\n".to_utf8())
	expect(core.open("absent.cfg"), null)
	return core.open("maps/start.qkm").find("worldspawn:b")

func edits_are_saved():
	var world = open_world()
	var latin = PoolByteArray([0xE9, 0, 0xFF])
	var values = {"text": "é地".repeat(40), "latin": latin, "int": -5000000000, "real": 1.5,
		"floats": PoolRealArray([1, 2]), "message": ""}
	for key in values:
		expect(world.set_specific(key, values[key]), 0)
	expect(world.save(), 0)

	world = open_world()
	expect(world.get_specific_names(), ["text", "latin", "int", "real", "floats"])
	expect(world.get_text("text"), values["text"])
	expect(world.get_text("latin"), latin)
	expect(world.get_int("int"), -5000000000)
	expect(world.get_float("real"), 1.5)
	expect(world.get_floats("floats"), values["floats"])
	expect(world.get_text("message"), null)

func mistakes_do_not_crash():
	var core = QkCore.new()
	var world = open_world()
	expect(core.mount("missing.pak") > 0, true)
	expect(core.mount("pak0.pak".to_utf8() + PoolByteArray([0, 1])), null)
	expect(core.spawn(100), null)
	expect(core.spawn(), null)
	expect(world.get_child(3), null)
	expect(world.get_child(1 << 32), null)
	expect(world.get_child("0"), null)
	expect(world.get_int("text"), null)
	expect(world.set_specific("a", {}), 8)
	expect(world.get_script().new().get_name(), null)

func tables_give_behaviors():
	var core = QkCore.new()
	expect([core.mount("Root.wad"), core.load_types("types.json")], [0, 0])
	expect([core.load_tables("tables.json"), core.use_templates()], [0, 0])
	var glow = core.spawn(100).find("m_inactiveBehaviors/1")
	expect(glow.set_specific("m_isLit", false), 0)
	expect(glow.get_int("m_isLit"), 0)

func _init():
	edits_are_saved()
	mistakes_do_not_crash()
	tables_give_behaviors()
	print(failures, " failures")
	quit()
