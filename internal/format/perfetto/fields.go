package perfetto

import "github.com/tracetool/tracetool/internal/format/proto"

// Field numbers from Perfetto's perfetto_trace.proto, each named after its message.
const (
	tracePacket proto.Field = 1

	packetTimestamp  proto.Field = 8
	packetSequence   proto.Field = 10
	packetEvent      proto.Field = 11
	packetInterned   proto.Field = 12
	packetFlags      proto.Field = 13
	packetDescriptor proto.Field = 60

	internedCategory proto.Field = 1
	internedName     proto.Field = 2
	internedID       proto.Field = 1
	internedText     proto.Field = 2

	trackUUID    proto.Field = 1
	trackName    proto.Field = 2
	trackProcess proto.Field = 3
	trackThread  proto.Field = 4
	trackParent  proto.Field = 5
	trackCounter proto.Field = 8
	processPID   proto.Field = 1
	processName  proto.Field = 6
	threadPID    proto.Field = 1
	threadTID    proto.Field = 2
	threadName   proto.Field = 5

	eventCategory      proto.Field = 3
	eventAnnotation    proto.Field = 4
	eventLegacy        proto.Field = 6
	eventType          proto.Field = 9
	eventName          proto.Field = 10
	eventTrack         proto.Field = 11
	eventCounter       proto.Field = 30
	eventDoubleCounter proto.Field = 44

	legacyPhase         proto.Field = 2
	legacyUnscopedID    proto.Field = 6
	legacyBindID        proto.Field = 8
	legacyLocalID       proto.Field = 10
	legacyGlobalID      proto.Field = 11
	legacyBindEnclosing proto.Field = 12
	legacyFlowDirection proto.Field = 13
	legacyInstantScope  proto.Field = 14

	annotationBool    proto.Field = 2
	annotationInt     proto.Field = 4
	annotationDouble  proto.Field = 5
	annotationString  proto.Field = 6
	annotationJSON    proto.Field = 9
	annotationName    proto.Field = 10
	annotationMember  proto.Field = 11
	annotationElement proto.Field = 12
)

// Values of its enums.
const (
	stateCleared = 1 // packetFlags
	needsState   = 2

	sliceBegin  = 1 // eventType
	sliceEnd    = 2
	counterType = 4

	flowIn  = 1 // legacyFlowDirection; both together are 3
	flowOut = 2
)

var instantScopes = map[string]uint64{`"g"`: 1, `"p"`: 2, `"t"`: 3}
