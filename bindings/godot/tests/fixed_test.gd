extends "suite.gd"
## Compares fixed point and random numbers with the results that Go wrote down.

const RENAMED := {
	Neg = "negated", Len = "length", Dist = "distance_to", Within = "is_within", Normalize = "normalized",
	ClampLen = "limit_length", Int = "to_int", Bool = "boolean", Num = "fraction",
	QuatFromAxisAngle = "from_axis_angle", QuatBetween = "between",
}
const OWNERS := {
	Num = &"Fixed", Vec2 = &"FixedVector2", Vec3 = &"FixedVector3", Quat = &"FixedQuaternion", Stream = &"LockstepRandom",
}
const COMPONENTS := {&"FixedVector2": "xy", &"FixedVector3": "xyz", &"FixedQuaternion": "xyzw"}


func take(type: StringName, words: Array) -> Variant:
	if type == &"LockstepRandom":
		return LockstepRandom.seeded(words.pop_front(), "")
	if type not in COMPONENTS:
		return words.pop_front()
	var made: Object = ClassDB.instantiate(type)
	for component: String in COMPONENTS[type]:
		made.set(component, words.pop_front())
	return made


func flattened(value: Variant) -> Array:
	if value is not Object:
		return [int(value)]
	return Array(COMPONENTS[value.get_class()].split()).map(value.get)


## Returns nothing for a function that scripts do not have.
func results_of(go_name: String, words: Array) -> Array:
	var prefix := go_name.get_slice(".", 0) if "." in go_name else "Quat" if go_name.begins_with("Quat") else "Num"
	var last := go_name.get_extension() if "." in go_name else go_name
	var method: String = RENAMED.get(last, last.to_snake_case().replace("_2", "2"))
	var type: StringName = OWNERS.get(prefix, &"RefCounted")
	if method in ["from_float", "weighted", "shuffle"] or not ClassDB.class_has_method(type, method, true):
		return []
	var declared: Dictionary = ClassDB.class_get_method_list(type, true).filter(
		func(one: Dictionary) -> bool: return one.name == method)[0]
	var receiver: Object = ClassDB.instantiate(type) if declared.flags & METHOD_FLAG_STATIC else take(type, words)
	var arguments: Array = declared.args.map(func(argument: Dictionary) -> Variant: return take(argument.class_name, words))
	return flattened(receiver.callv(method, arguments)) + ([receiver.bits()] if receiver is LockstepRandom else [])


func cases() -> Array[Array]:
	var found: Array[Array] = []
	for line in FileAccess.get_file_as_string("res://kit-vectors.txt").split("\n", false):
		if not line.begins_with("#") and '"' not in line:
			var sides := line.split("=")
			var numbers := func(side: String) -> Array: return Array(side.split(" ", false)).map(str_to_var)
			found.append([line.get_slice(" ", 0), numbers.call(sides[0].lstrip(line.get_slice(" ", 0))), numbers.call(sides[1])])
	return found


func test_results_have_the_bits_of_go() -> void:
	var compared := {}
	for case in cases():
		var got := results_of(case[0], case[1].duplicate())
		if got:
			equal([case[0], case[1], got], case)
			compared[case[0]] = true
	check(compared.size() >= 70, "70 functions, and compared %d" % compared.size())


func test_shuffles_and_weighted_draws_are_those_of_go() -> void:
	var compared := 0
	for case: Array in cases().filter(func(one: Array) -> bool: return one[0] in ["Shuffle", "Weighted"]):
		var dice := LockstepRandom.seeded(case[1][0], "")
		var got := range(6)
		if case[0] == "Shuffle":
			dice.shuffle(got)
		else:
			got = [dice.weighted(case[1].slice(1)), dice.bits()]
		equal(got, case[2])
		compared += 1
	check(compared > 50, "cases")


func test_conversions_to_the_types_of_godot() -> void:
	equal(FixedVector3.of(Fixed.HALF, 0, Fixed.from_float(-2.25)).to_vector3(), Vector3(0.5, 0, -2.25))
	equal(FixedQuaternion.new().to_quaternion(), Quaternion.IDENTITY)
	var turn := FixedQuaternion.from_axis_angle(FixedVector3.from_ints(0, 1, 0), Fixed.ONE)
	check(turn.to_quaternion().is_equal_approx(Quaternion(Vector3.UP, 1)), "the same turn")
	check(FixedVector2.of(1, 2).equals(FixedVector2.of(1, 2)), "equal vectors")
	check(not FixedVector2.of(1, 2).equals(FixedVector2.of(1, 3)), "unequal vectors")
