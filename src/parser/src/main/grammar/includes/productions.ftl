<#-- The ways in for the statement parser, which cannot name an ExprContext. -->
SqlNode WholeQuery() :
{
    final SqlNode query;
}
{
    query = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY) { return query; }
}

SqlNode ScalarExpression() :
{
    final SqlNode value;
}
{
    value = Expression(ExprContext.ACCEPT_SUB_QUERY) { return value; }
}

SqlCall ComponentCall() :
{
    final SqlNode call;
}
{
    call = NamedRoutineCall(SqlFunctionCategory.USER_DEFINED_TABLE_FUNCTION, ExprContext.ACCEPT_CURSOR)
    { return (SqlCall) call; }
}

/** The standard's TABLE(...) around an argument, which changes nothing. */
SqlNode WrappedTableArgument() :
{
    final SqlNode inside;
}
{
    <TABLE> <LPAREN> inside = OrderedQueryOrExpr(ExprContext.ACCEPT_ALL) <RPAREN> { return inside; }
}

SqlNode Top() :
{
    final SqlNode count;
}
{
    <TOP>
    ( count = UnsignedNumericLiteralOrParam() | <LPAREN> count = UnsignedNumericLiteralOrParam() <RPAREN> )
    { return count; }
}

/** x::type and x AT TIME ZONE zone, which bind to the operand just before them. */
void Postfix(List<Object> terms, ExprContext context, Span unused) :
{
    final int last = terms.size() - 1;
    final SqlNode operand;
    final SqlDataTypeSpec type;
    final SqlNode zone;
}
{
    (
        <DOUBLE_COLON> { operand = Syntax.operand(terms.get(last), getPos()); }
        type = DataType()
        { terms.set(last, SqlStdOperatorTable.CAST.createCall(Span.of(operand).end(this), operand, type)); }
    |
        <AT> { operand = Syntax.operand(terms.get(last), getPos()); }
        Identifier() Identifier() zone = Expression3(ExprContext.ACCEPT_SUB_QUERY)
        { terms.set(last, Syntax.atTimeZone(operand, zone, Span.of(operand).end(this))); }
    )
}

SqlTypeNameSpec NamedType() :
{
    final SqlIdentifier name;
    int precision = -1;
    int scale = -1;
}
{
    name = SimpleIdentifier()
    [ <LPAREN> precision = UnsignedIntLiteral() [ <COMMA> scale = UnsignedIntLiteral() ] <RPAREN> ]
    { return Syntax.type(name, precision, scale, Span.of(name).end(this)); }
}

/** INTERVAL '5' MINUTE, INTERVAL 5 MINUTES, INTERVAL '5 minutes' or INTERVAL '1:30' HOUR TO MINUTE. */
SqlNode IntervalCall() :
{
    final Span start;
    boolean negative = false;
    final SqlNode amount;
    String unit = "";
}
{
    <INTERVAL> { start = span(); }
    [ <MINUS> { negative = true; } | <PLUS> ]
    (
        amount = StringLiteral()
    |   amount = UnsignedNumericLiteralOrParam()
    |   <LPAREN> amount = Expression(ExprContext.ACCEPT_SUB_QUERY) <RPAREN>
    |   amount = BuiltinFunctionCall()
    |   amount = CompoundIdentifier()
    )
    [
        LOOKAHEAD({ Syntax.isTimeUnit(getToken(1).image) })
        unit = IntervalUnit()
        [ LOOKAHEAD({ getToken(1).kind == TO && Syntax.isTimeUnit(getToken(2).image) && amount instanceof SqlLiteral })
          <TO> IntervalUnit() ]
    ]
    { return Syntax.interval(amount, unit, negative, start.end(this)); }
}

String IntervalUnit() :
{
    final String unit;
}
{
    unit = Identifier() [ <LPAREN> UnsignedIntLiteral() [ <COMMA> UnsignedIntLiteral() ] <RPAREN> ]
    { return unit; }
}

JoinType LeftOnlyJoin() :
{
}
{
    <SEMI> <JOIN> { return JoinType.LEFT_SEMI_JOIN; }
|   <ANTI> <JOIN> { return JoinType.LEFT_ANTI_JOIN; }
}

SqlNode FileTable() :
{
    final SqlNode path;
}
{
    path = StringLiteral() { return Syntax.fileTable(path); }
}
